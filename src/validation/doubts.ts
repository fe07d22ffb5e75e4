import type { Notice } from './notice';
import type { Subject } from './rule';
import { FieldPath, formatPath } from '../manifest/field-path';
import { formatIdentity } from '../manifest/manifest';

/**
 * Is told of a check that has no verdict on a value.
 *
 * @param check its name in a sentence, such as `the pattern`
 * @param reason completes "was not checked: ..."
 */
export type Doubt = (path: FieldPath, check: string, reason: string) => void;

/** The checks of a run that had no verdict. Each is named once, with the first place and the number of others. */
export class Doubts {
  private readonly found = new Map<string, { readonly check: string; readonly reason: string; readonly place: string; count: number }>();

  public get notices(): Notice[] {
    return [...this.found.values()].map(({ check, reason, place, count }) => ({
      id: 'validation/not-checked',
      message: `${place}${count > 1 ? ` and ${count - 1} more` : ''}: ${check} was not checked: ${reason}`,
    }));
  }

  public about({ identity }: Subject): Doubt {
    return (path, check, reason) => {
      const key = JSON.stringify([identity.kind, check, reason]);
      if (!this.found.has(key)) this.found.set(key, { check, reason, place: `${formatIdentity(identity)} ${formatPath(path)}`.trimEnd(), count: 0 });
      this.found.get(key)!.count++;
    };
  }
}
