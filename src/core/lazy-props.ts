import { Construct } from 'constructs';
import { FieldPath } from '../manifest/field-path';
import { LazyValue, isLazy } from '../synth/render';

export interface LazyProp {
  readonly path: FieldPath;
  readonly lazy: LazyValue;
}

/**
 * Every Lazy in a construct's props.
 *
 * `Lazy.any` satisfies every type, but a construct that reads the value, to derive a name or pick a shape, sees an empty
 * object. A Lazy that is in the props and never reaches the output was lost in that way.
 */
export function findLazyProps(props: object): LazyProp[] {
  const found: LazyProp[] = [];
  const path: (string | number)[] = [];
  const seen = new Set<object>();

  const visit = (value: object): void => {
    if (seen.has(value) || Construct.isConstruct(value) || ArrayBuffer.isView(value)) return;
    seen.add(value);
    if (isLazy(value)) {
      found.push({ path: [...path], lazy: value });
      return;
    }
    for (const key in value) {
      const child: unknown = value[key as keyof object];
      if (typeof child !== 'object' || child === null) continue;
      path.push(Array.isArray(value) ? Number(key) : key);
      visit(child);
      path.pop();
    }
  };
  visit(props);
  return found;
}
