/**
 * A null, for the languages whose own null never reaches this library. Python's `None`, Java's `null` and Go's `nil` all arrive as "not given".
 *
 * In `overrides` it removes a field. In Helm values it is written as null, which drops the chart's own default.
 */
export class JsonNull {
  /** Put this wherever free-form data needs a null. */
  public static readonly VALUE: JsonNull = new JsonNull();

  private constructor() {
    // cdk8s and this library's renderer both replace an object that has this method with its result. It is hidden from jsii.
    Object.defineProperty(this, 'resolve', { value: () => null });
  }
}
