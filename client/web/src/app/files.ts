// Files and the clipboard, by means that also work on plain HTTP.
import { zipSync } from 'fflate';

const URL_LIFETIME_MS = 60_000;
const FILES_MAX = 4096;
const MODEL = /\.(gltf|glb|obj|fbx)$/i;

export function saveFile(name: string, contents: Blob): void {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(contents);
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), URL_LIFETIME_MS);
}

export function savePicture(name: string, canvas: HTMLCanvasElement): void {
  canvas.toBlob((picture) => picture && saveFile(name, picture));
}

/** `path` is within the folder that was dropped. */
export interface GivenFile {
  path: string;
  file: File;
}

type OnFiles = (files: GivenFile[]) => Promise<void>;

const byName = (files: FileList | null): GivenFile[] => [...(files ?? [])].map((file) => ({ path: file.name, file }));

export function chooseFiles(onChosen: OnFiles): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = true;
  input.onchange = () => input.files?.length && onChosen(byName(input.files));
  input.click();
}

/** Adds the files at or under `entry`. */
async function gather(entry: FileSystemEntry, files: GivenFile[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    files.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  while (files.length < FILES_MAX) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    for (const inner of batch) await gather(inner, files);
  }
}

async function readDrop({ items, files }: DataTransfer): Promise<GivenFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return byName(files);
  const found: GivenFile[] = [];
  for (const entry of entries) await gather(entry, found);
  return found;
}

export function acceptDrops(onDropped: OnFiles): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void readDrop(event.dataTransfer).then(onDropped);
  });
}

/** Several files become one archive, as a model with its textures must. */
export async function readFiles(files: GivenFile[]): Promise<{ name: string; bytes: Uint8Array }> {
  const contents: Record<string, Uint8Array> = {};
  for (const { path, file } of files) contents[path] = new Uint8Array(await file.arrayBuffer());
  const [first, second] = files;
  const only = first && !second && contents[first.path];
  if (only) return { name: first.file.name, bytes: only };
  const model = files.find(({ path }) => MODEL.test(path)) ?? first;
  return { name: `${model?.path.split('/')[0] ?? ''}.zip`, bytes: zipSync(contents, { level: 0 }) };
}

/** navigator.clipboard exists only in a secure context. */
export function copyText(text: string): void {
  const focused = document.activeElement;
  const field = document.createElement('textarea');
  field.className = 'unseen';
  field.readOnly = true;
  field.value = text;
  document.body.append(field);
  field.select();
  document.execCommand('copy');
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
}
