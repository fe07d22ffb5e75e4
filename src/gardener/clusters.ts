import { IConstruct } from 'constructs';
import { GARDEN_NAMESPACE, SEED, SHOOT } from './api/vocabulary';
import { ObjectRef } from '../core/references';
import { GroupKind, isKind } from '../manifest/kind';

/** A reference to a Seed. */
export class Seed {
  /** The Seed of any construct, such as an `ApiObject` or an object from an `Include`. */
  public static of(construct: IConstruct): Seed {
    return new Seed(referenceTo(construct, SEED).name);
  }

  /** A Seed that lives outside this app. */
  public static fromSeedName(name: string): Seed {
    return new Seed(name);
  }

  /** The Seed's name. */
  public readonly name: string;

  private constructor(name: string) {
    this.name = name;
  }
}

/** A reference to a self-hosted Shoot. */
export class Shoot {
  /** The Shoot of any construct, such as an `ApiObject` or an object from an `Include`. */
  public static of(construct: IConstruct): Shoot {
    const { name, namespace } = referenceTo(construct, SHOOT);
    if (!namespace) throw new Error(`${construct.node.path} has no namespace, which a reference to a Shoot needs; set one, such as "${GARDEN_NAMESPACE}"`);
    return new Shoot(name, namespace);
  }

  /** A Shoot that lives outside this app. */
  public static fromShootName(name: string, namespace: string): Shoot {
    return new Shoot(name, namespace);
  }

  /** The Shoot's name. */
  public readonly name: string;

  /** The namespace of the Shoot's project. */
  public readonly namespace: string;

  private constructor(name: string, namespace: string) {
    this.name = name;
    this.namespace = namespace;
  }
}

function referenceTo(construct: IConstruct, kind: GroupKind): ObjectRef {
  const object = ObjectRef.of(construct);
  if (!isKind(object, kind)) throw new Error(`${construct.node.path} is a ${object.kind} of ${object.apiVersion}, but a Gardener ${kind.kind} is needed here`);
  return object;
}
