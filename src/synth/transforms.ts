import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { Manifest } from '../manifest/manifest';

/** Changes a rendered manifest. It is pure: it returns its input or a changed copy, and may be called any number of times. */
export type Transform = (manifest: Manifest, object: ApiObject) => Manifest;

/** The transforms of one app. They run after an object's own `toJson`, those of the nearest scope first. */
export class Transforms {
  private readonly byScope = new Map<IConstruct, Transform[]>();
  private readonly wrapped = new WeakSet<ApiObject>();

  public add(scope: IConstruct, transform: Transform): void {
    this.byScope.set(scope, [...this.byScope.get(scope) ?? [], transform]);
    if (ApiObject.isApiObject(scope)) this.attach(scope);
  }

  /** Makes an object's `toJson` apply the transforms. cdk8s has no prepare phase, so each synth calls this before it renders. */
  public attach(object: ApiObject): void {
    if (this.byScope.size === 0 || this.wrapped.has(object)) return;
    if (!object.node.scopes.some(scope => this.byScope.has(scope))) return;

    const render: () => Manifest = object.toJson.bind(object);
    const value = (): Manifest => object.node.scopes.reverse()
      .flatMap(scope => this.byScope.get(scope) ?? [])
      .reduce((manifest, transform) => transform(manifest, object), render());
    if (!Reflect.defineProperty(object, 'toJson', { value, configurable: true, writable: true })) {
      throw new Error(`${object.node.path} overrides toJson outside JavaScript, so its manifest cannot be changed; use a JSON patch instead of the override`);
    }
    this.wrapped.add(object);
  }
}
