/** An L1 type with plain strings and numbers for its enums. `cdk8s import` makes an enum per field, which no L2 enum or open string fits. */
export type Loose<T> = T extends string ? string : T extends number ? number : T extends object ? { [K in keyof T]: Loose<T[K]> } : T;

/** Converts an L1's props to wire names. The compiler checks their shape, and the schema check at synth their enum values. */
export function l1Body<Props>(toJson: (props: Props | undefined) => object | undefined, props: NoInfer<Loose<Props>>): object | undefined {
  return toJson(props as Props);
}

/** A section of a manifest, or undefined if none of its fields is set. */
export function section<T extends object>(fields: T): T | undefined {
  return Object.values(fields).some(value => value !== undefined) ? fields : undefined;
}
