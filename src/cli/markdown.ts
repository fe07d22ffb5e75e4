import { printable } from '../manifest/printable';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '@': '@&#8203;', '#': '#&#8203;' };

/** Text that stays text within a line of Markdown: no markup, link, mention or reference to an issue. */
export function escapeMarkdown(text: string): string {
  return printable(text).replace(/[&<>@#\\`*_[\]|~$]|:(?=\S)|(?<=www)\./gi, character => ENTITIES[character] ?? `\\${character}`);
}

/** A name or a path as code. One that could break out of a code span, in any renderer, is escaped instead. */
export function markdownCode(text: string): string {
  return /^[\w./:["\]-]+$/.test(text) ? `\`${text}\`` : escapeMarkdown(text);
}
