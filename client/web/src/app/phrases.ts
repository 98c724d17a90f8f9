// The page's words come from client/present's table. bundle.js checks each name that is used.
import type { Core } from '../core/play';

let phrases: Record<string, string> = {};
/** Puts an error that C wrote in English into the page's language. */
export let translate = (english: string): string => english;

export function chooseLanguage({ wasm, heap }: Core, chinese: boolean): void {
  phrases = heap.takeJson(wasm._text_phrases(Number(chinese)));
  translate = (english) => heap.takeJson(heap.lendText(english, (text) => wasm._text_translate(Number(chinese), text)));
  document.documentElement.lang = chinese ? 'zh-Hans' : 'en';
}

export const hasPhrase = (name: string): boolean => name in phrases;

/** The values fill the phrase's blanks in order. */
export function say(name: string, ...values: (string | number)[]): string {
  return (phrases[name] ?? name).replace(/%[su]/g, () => String(values.shift()));
}
