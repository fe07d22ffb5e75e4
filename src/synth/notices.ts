import { IConstruct } from 'constructs';
import { perApp } from './per-app';
import { append } from '../manifest/maps';
import type { Notice } from '../validation/notice';

/**
 * Gives advice about a construct. It is printed at synth, and fails nothing.
 *
 * Constructs that give the same message share one line, so leave the construct's own name out of it.
 *
 * @param id `family/name`. It never changes.
 */
export function addNotice(construct: IConstruct, id: string, message: string): void {
  const notices = noticesByConstruct(construct);
  if (notices.get(construct)?.some(notice => notice.message === message)) return;
  append(notices, construct, { id, message, constructPath: construct.node.path });
}

/** Takes back a construct's notices, before it decides its defaults anew. */
export function dropNotices(construct: IConstruct): void {
  noticesByConstruct(construct).delete(construct);
}

/** The notices of the constructs that are still in an app, in the order of the tree. */
export function noticesOf(root: IConstruct): Notice[] {
  const notices = noticesByConstruct(root);
  return notices.size === 0 ? [] : root.node.findAll().flatMap(construct => notices.get(construct) ?? []);
}

function noticesByConstruct(construct: IConstruct): Map<IConstruct, Notice[]> {
  return perApp(construct, 'notices', () => new Map());
}
