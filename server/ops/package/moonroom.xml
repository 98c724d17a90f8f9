<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-moonroom-recording">
    <comment>Moonroom recording</comment>
    <comment xml:lang="zh_CN">Moonroom 录像</comment>
    <glob pattern="*.mrec"/>
    <icon name="moonroom"/>
  </mime-type>
</mime-info>
