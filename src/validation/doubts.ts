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

interface Entry {
  readonly check: string;
  readonly reason: string;
  readonly place: string;
  readonly position: number;
  count: number;
}

/** The checks of a run that had no verdict. Each is named once, with its first place in the input and the number of others. */
export class Doubts {
  private readonly found = new Map<string, Entry>();

  public get notices(): Notice[] {
    return [...this.found.values()].sort((a, b) => a.position - b.position).map(({ check, reason, place, count }) => ({
      id: 'validation/not-checked',
      message: `${place}${count > 1 ? ` and ${count - 1} more` : ''}: ${check} was not checked: ${reason}`,
    }));
  }

  /** Subjects may come in any order. */
  public about({ identity, position }: Subject): Doubt {
    return (path, check, reason) => {
      const key = JSON.stringify([identity.kind, check, reason]);
      const known = this.found.get(key);
      if (!known || position < known.position) {
        this.found.delete(key);
        this.found.set(key, { check, reason, place: `${formatIdentity(identity)} ${formatPath(path)}`.trimEnd(), position, count: known?.count ?? 0 });
      }
      this.found.get(key)!.count++;
    };
  }
}
