import { changedLinesOf, summaryOf, transitionOf, withHarm } from './wording';
import { formatIdentity } from '../../manifest/manifest';
import { groupBy } from '../../manifest/maps';
import { NO_MANIFEST, Omission } from '../../manifest/omission';
import { worstOf } from '../../validation/effect';
import { Finding } from '../../validation/finding';
import { ChangedValue, PlanReport, PlannedChange } from '../../validation/plan-report';
import { escapeMarkdown, markdownCode } from '../markdown';
import { counted } from '../terminal';

/** The room for entries. With its headings the text stays under 60,000 bytes, so a GitHub comment of 65,536 holds some lines of the user's too. */
const MOST_BYTES = 59_000;

const LABELS = { destructive: '**Destructive:**', disruptive: '**Disruptive:**', none: 'Effect:' };

/** How many fields and places one entry lists. Each limit is tried in turn, until the whole plan fits. */
const LIST_LIMITS = [Infinity, 20, 3];

/** For a pull-request comment. The destructive changes come first, where a reviewer cannot miss them. */
export function planAsMarkdown(plan: PlanReport, notChecked: readonly Omission[] = []): string[] {
  let attempt: { lines: string[]; omitted: number } | undefined;
  for (const limit of LIST_LIMITS) {
    if (attempt?.omitted !== 0) attempt = fit([...sectionsOf(plan, limit), ['Not looked into', omissionEntries(notChecked)]]);
  }
  const { lines, omitted } = attempt!;
  const rest = omitted > 0 ? ['', `**${counted(omitted, 'more item')} did not fit.** Run \`cdk8s-platform plan\` to see all.`] : [];
  return ['## Plan', '', summaryOf(plan), ...lines, ...rest];
}

function sectionsOf(plan: PlanReport, limit: number): [title: string, entries: string[]][] {
  const entriesOf = (changes: PlannedChange[]): string[] => [...groupBy(changes, likenessOf).values()].map(alike => entryOf(alike, limit));
  return [
    ['Destructive changes', entriesOf(withHarm(plan, 'destructive'))],
    ['Findings', plan.findings.map(findingEntry)],
    ['Notices', plan.notices.map(({ id, message }) => `- ${escapeMarkdown(message)} (${markdownCode(id)})`)],
    ['Disruptive changes', entriesOf(withHarm(plan, 'disruptive'))],
    ['Changes', entriesOf(withHarm(plan, undefined))],
  ];
}

function fit(sections: readonly [string, string[]][]): { lines: string[]; omitted: number } {
  let bytes = 0;
  let omitted = 0;
  const lines = sections.flatMap(([title, entries]) => {
    const fitting = entries.filter(entry => (bytes += Buffer.byteLength(entry) + 1) <= MOST_BYTES);
    omitted += entries.length - fitting.length;
    return fitting.length > 0 ? ['', `### ${title}`, '', ...fitting] : [];
  });
  return { lines, omitted };
}

/** Equal for the same change in several clusters. A name often holds its cluster's id, so updates are alike whatever their names. */
function likenessOf({ action, object, cluster, values, effects }: PlannedChange): string {
  return JSON.stringify([action, cluster !== undefined && values.length > 0 ? object.kind : formatIdentity(object), values, effects]);
}

function entryOf(alike: readonly PlannedChange[], limit: number): string {
  const [{ action, object, values, effects }] = alike;
  const clusters = [...new Set(alike.flatMap(({ cluster }) => cluster ?? []))];
  const isOneObject = alike.every(change => formatIdentity(change.object) === formatIdentity(object));
  const what = isOneObject ? markdownCode(formatIdentity(object)) : `${alike.length} ${markdownCode(object.kind)} objects`;
  const where = clusters.length > 0 ? ` in ${limited(clusters.map(markdownCode), limit, 'more').join(', ')}` : '';
  const places = alike.map(({ object: own, file = '' }) => isOneObject ? markdownCode(file) : `${markdownCode(formatIdentity(own))} (${markdownCode(file)})`);
  const details = [
    ...effects.map(effect => `${LABELS[worstOf(effect) ?? 'none']} ${escapeMarkdown(effect.message)} (${markdownCode(effect.id)})`),
    ...limited(values.map(value => valueEntry(value, limit)), limit, 'more fields'),
    ...alike.length > 1 ? [`${isOneObject ? 'Files' : 'Objects'}: ${limited(places, limit, 'more').join(', ')}`] : [],
  ];
  return [`- **${action}** ${what}${where}${alike.length === 1 ? ` (${places[0]})` : ''}`, ...details].join('\n  - ');
}

function valueEntry(value: ChangedValue, limit: number): string {
  // The backslash keeps a line's mark from starting a list of its own.
  const lines = limited(changedLinesOf(value).map(line => `\\${escapeMarkdown(line)}`), limit, 'more lines');
  return [`${markdownCode(value.path)}: ${transitionOf(value, markdownCode)}`, ...lines].join('\n    - ');
}

/** A repository has many files that are no manifests, and no reviewer needs their names. */
function omissionEntries(omissions: readonly Omission[]): string[] {
  return [...groupBy(omissions.filter(({ reason }) => reason !== NO_MANIFEST), ({ reason }) => reason)]
    .map(([reason, alike]) => `- ${limited(alike.map(({ file }) => markdownCode(file)), LIST_LIMITS[1], 'more').join(', ')}: ${escapeMarkdown(reason)}`);
}

function findingEntry({ severity, file, line, overlay, object, path, message, hint, rule }: Finding): string {
  const place = [overlay ?? '', `${file}:${line}`, formatIdentity(object), path].filter(Boolean).map(markdownCode).join(' ');
  return `- **${severity}** ${place}: ${escapeMarkdown(`${message}; ${hint}`)} (${markdownCode(rule)})`;
}

function limited(items: readonly string[], limit: number, rest: string): readonly string[] {
  return items.length > limit ? [...items.slice(0, limit), `and ${items.length - limit} ${rest}`] : items;
}
