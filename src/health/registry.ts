import { HealthCheck } from './check';
import { GitOpsSettings } from './gitops';
import { decide } from './reader';
import { HealthStatus, ObjectHealth } from './status';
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

  /** A kind that has no check is taken to be namespaced, so that its manifest has the say. */
  public isNamespaced(kind: GroupKind): boolean {
    return this.checkFor(kind)?.kinds.find(known => known.kind === kind.kind)?.namespaced ?? true;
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
