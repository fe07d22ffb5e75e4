import { HealthCheck } from './check';
import { Dialect, KUBERNETES } from './dialect';
import { GitOpsSettings } from './gitops';
import { decide } from './reader';
import { HealthStatus, ObjectHealth } from './status';
import { FieldOwner, FieldOwners, pathsOfField } from '../manifest/controller-fields';
import { FieldPath } from '../manifest/field-path';
import { GroupKind, groupKindOf, kindKey } from '../manifest/kind';
import { Manifest, ObjectIdentity, identify } from '../manifest/manifest';

/** The health checks of all families. */
export class HealthRegistry {
  public readonly gitOps: GitOpsSettings;
  private readonly byKind: Map<string, HealthCheck>;

  constructor(private readonly checks: readonly HealthCheck[]) {
    this.gitOps = new GitOpsSettings(checks);
    this.byKind = new Map(checks.flatMap(check => check.kinds.map(kind => [kindKey(kind), check])));
  }

  public checkFor(kind: GroupKind): HealthCheck | undefined {
    return this.byKind.get(kindKey(kind)) ?? this.checks.find(check => check.kinds[0].group === kind.group && check.kindPattern?.test(kind.kind));
  }

  /** The dialects of all checks, by name. */
  public get dialects(): ReadonlyMap<string, Dialect> {
    return new Map([KUBERNETES, ...this.checks.flatMap(check => check.dialects ?? [])].map(dialect => [dialect.name, dialect]));
  }

  /** A kind that has no check counts as namespaced, so that it keeps any namespace that its manifest states. */
  public isNamespaced(kind: GroupKind): boolean {
    return this.checkFor(kind)?.kinds.find(known => known.kind === kind.kind)?.namespaced ?? true;
  }

  /** The paths in an object that an apply should leave to controllers: those of each controller's field that Git does not own. */
  public pathsLeftToControllers(manifest: Manifest, owners: FieldOwners): FieldPath[] {
    const fields = this.checkFor(groupKindOf(manifest))?.controllerFields ?? [];
    return fields.filter(({ topic }) => owners[topic] !== FieldOwner.GIT).flatMap(field => pathsOfField(field, manifest));
  }

  public identify(manifest: Manifest): ObjectIdentity {
    return identify(manifest, this.isNamespaced(groupKindOf(manifest)));
  }

  public healthOf(manifest: Manifest): ObjectHealth {
    const check = this.checkFor(groupKindOf(manifest));
    const { health, message } = check ? decide(check, manifest) : { health: HealthStatus.UNKNOWN, message: 'there is no health check for this kind' };
    return { object: this.identify(manifest), health, message };
  }
}
