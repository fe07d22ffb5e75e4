import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { replaceToJson } from './cdk8s-internals';
import { perApp } from './per-app';
import { Manifest } from '../manifest/manifest';
import { append } from '../manifest/maps';

/** Changes a rendered manifest. It returns its input or a changed copy, and may be called any number of times. */
export type Transform = (manifest: Manifest, object: ApiObject) => Manifest;

/** The transforms of one app. They run after an object's own `toJson`, those of the nearest scope first. */
export class Transforms {
  public static of(construct: IConstruct): Transforms {
    return perApp(construct, 'transforms', () => new Transforms());
  }

  private readonly byScope = new Map<IConstruct, Transform[]>();
  private readonly attached = new WeakSet<ApiObject>();

  public add(scope: IConstruct, transform: Transform): void {
    append(this.byScope, scope, transform);
    if (ApiObject.isApiObject(scope)) this.attach(scope);
  }

  /** Makes an object's `toJson` apply the transforms. cdk8s has no prepare phase, so each rendering calls this first. */
  public attach(object: ApiObject): void {
    if (this.byScope.size === 0 || this.attached.has(object)) return;
    if (!object.node.scopes.some(scope => this.byScope.has(scope))) return;

    const render: () => Manifest = object.toJson.bind(object);
    const transformed = (): Manifest => object.node.scopes.reverse()
      .flatMap(scope => this.byScope.get(scope) ?? [])
      .reduce((manifest, transform) => transform(manifest, object), render());
    if (!replaceToJson(object, transformed)) {
      throw new Error(`${object.node.path} overrides toJson outside JavaScript, so its manifest cannot be changed; use a JSON patch instead of the override`);
    }
    this.attached.add(object);
  }
}
