; Installs for one user, so it needs no administrator. package.sh defines the names in capitals.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name Moonroom
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Moonroom"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\moonroom-client.exe"
!include MUI2.nsh
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Moonroom"
!define TELL_EXPLORER "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"

; After "--", nothing in a link can be read as an option.
!macro OpenWithWindow CLASS DESCRIPTION
  WriteRegStr HKCU "${CLASSES}\${CLASS}" "" "${DESCRIPTION}"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\DefaultIcon" "" "$INSTDIR\moonroom-client.exe,0"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\open\command" "" \
              '"$INSTDIR\moonroom-client.exe" --stay -- "%1"'
!macroend

Section
  SetOutPath $INSTDIR
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Moonroom.lnk" "$INSTDIR\moonroom-client.exe"

  !insertmacro OpenWithWindow moonroom "URL:Moonroom invite"
  WriteRegStr HKCU "${CLASSES}\moonroom" "URL Protocol" ""
  !insertmacro OpenWithWindow Moonroom.Recording "Moonroom recording"
  WriteRegStr HKCU "${CLASSES}\.mrec" "" Moonroom.Recording
  System::Call "${TELL_EXPLORER}"

  WriteRegStr HKCU "${UNINSTALL}" DisplayName Moonroom
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\moonroom-client.exe"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

; Only what was installed goes. Keys, settings and recordings are the user's, and stay.
Section Uninstall
  !include "${INSTALLED}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Moonroom.lnk"
  DeleteRegKey HKCU "${CLASSES}\moonroom"
  DeleteRegKey HKCU "${CLASSES}\Moonroom.Recording"
  DeleteRegKey HKCU "${CLASSES}\.mrec"
  DeleteRegKey HKCU "${UNINSTALL}"
  System::Call "${TELL_EXPLORER}"
SectionEnd
