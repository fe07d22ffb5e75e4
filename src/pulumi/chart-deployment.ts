import { setTimeout as sleep } from 'node:timers/promises';
import * as pulumi from '@pulumi/pulumi';
import { IConstruct } from 'constructs';
import { ChartDeploymentArgs, ChartFunctionArgs } from './args';
import { TracedObject, assess } from './assessment';
import { settle } from './inputs';
import { KubernetesObject } from './kubernetes-object';
import { FieldPath } from '../manifest/field-path';
import { Json, JsonMap, at, mapAt, withValueAt } from '../manifest/json';
import { Registration } from '../tools/pulumi-objects';

const READ_ATTEMPTS = 5;

interface Registered {
  /** Undefined in a preview that could not build the chart. */
  readonly byName?: Record<string, KubernetesObject>;
  readonly byConstruct: ReadonlyMap<string, KubernetesObject>;
  /** With a stand-in for an input, the chart may lack objects that the update will have. */
  readonly hasStandIns: boolean;
}

/** Checks a chart against the stack's state, and deploys each of its objects as a resource of the Kubernetes provider. */
export class ChartDeployment<T extends pulumi.Inputs = pulumi.Inputs> extends pulumi.ComponentResource {
  /** The resources, by logical name. To wait for all of them, put the deployment itself in `dependsOn`. */
  public readonly resources: pulumi.Output<Record<string, KubernetesObject>>;
  private readonly registered: Promise<Registered>;

  /** @param options `provider` chooses the cluster */
  constructor(name: string, args: ChartDeploymentArgs | ChartFunctionArgs<T>, options: pulumi.ComponentResourceOptions = {}) {
    super('cdk8s-platform:index:ChartDeployment', name, {}, options);
    this.registered = this.deploy(args, options.parent);
    this.resources = pulumi.output(this.registered.then(({ byName }) => byName ?? unknownOutput()));
  }

  /**
   * The resource of a construct's object.
   *
   * @param construct the construct, or its path, such as `shop/Db`
   */
  public resourceOf(construct: IConstruct | string): pulumi.Output<KubernetesObject> {
    const path = typeof construct === 'string' ? construct : construct.node.path;
    return pulumi.output(this.registered.then(({ byConstruct, hasStandIns }) => {
      if (byConstruct.has(path) || hasStandIns) return byConstruct.get(path) ?? unknownOutput<KubernetesObject>();
      throw this.failure(`${path} is not an object of this chart; it has ${[...byConstruct.keys()].join(', ')}`);
    }));
  }

  /** Pulumi waits for this before it lists the children of a component that something depends on. */
  protected async initialize(): Promise<void> {
    await Promise.resolve(); // the constructor has not finished yet
    await this.registered;
  }

  private async deploy(args: ChartDeploymentArgs | ChartFunctionArgs<T>, parent: pulumi.Resource | undefined): Promise<Registered> {
    const { chart } = args;
    const { inputs: given = {}, standIns } = args as Partial<ChartFunctionArgs<T>>;
    const [stack, urn] = await Promise.all([this.readStack(), new Promise<string>(resolve => this.urn.apply(resolve))]);
    const record = mapAt(stack, urn, 'outputs');
    const inputs = await settle(given, [mapAt(record, 'inputs'), standIns as JsonMap | undefined]);
    const build = (values: JsonMap): IConstruct => typeof chart === 'function' ? chart(values as pulumi.Unwrap<T>) : chart;
    const { objects, review } = assess(build, inputs, { stack, record }, args);
    await Promise.all((['info', 'warn'] as const).flatMap(level => review[level].map(line => pulumi.log[level](line, this))));
    if (review.error.length > 0) throw this.failure(`Validation failed with the following errors:\n  ${review.error.join('\n  ')}`);
    const hasStandIns = inputs.some(input => !input.isKnown);
    if (!objects) return { byConstruct: new Map(), hasStandIns };

    const sources = [...await pulumi.getAllResources(pulumi.output(given))];
    const byName: Record<string, KubernetesObject> = {};
    const byConstruct = new Map<string, KubernetesObject>();
    for (const object of objects) {
      for (const resource of object.resources) {
        const dependsOn = [...sources, ...resource.dependsOn.map(name => byName[name])];
        byName[resource.name] = register(resource, object, { parent: this, dependsOn, aliases: aliasesOf(resource, parent) });
        byConstruct.set(object.document.constructPath, byName[resource.name]);
      }
    }
    // The next run reads these: the inputs as stand-ins, and the names to tell which objects have left the chart.
    this.registerOutputs({
      inputs: given,
      deletable: objects.flatMap(({ resources: [{ name, retainOnDelete }] }) => retainOnDelete ? [] : name),
    });
    return { byName, byConstruct, hasStandIns };
  }

  /** The `type` and `outputs` of the stack's resources, by URN. A read fails while an update is writing to a local backend, so it is repeated. */
  private async readStack(): Promise<JsonMap> {
    const stackName = [pulumi.getOrganization(), pulumi.getProject(), pulumi.getStack()].join('/');
    for (let attempt = 1; ; attempt++) {
      try {
        return mapAt(await pulumi.runtime.invoke('pulumi:pulumi:readStackResourceOutputs', { stackName }), 'outputs') ?? {};
      } catch (error) {
        if (attempt === READ_ATTEMPTS) {
          await pulumi.log.warn(`The stack's state cannot be read, so update rules and effects are not checked: ${(error as Error).message}`, this);
          return {};
        }
        await sleep(100 * attempt);
      }
    }
  }

  private failure(message: string): Error {
    return new pulumi.ResourceError(message, this, true);
  }
}

function register(resource: Registration, { secret, unknown }: TracedObject, options: pulumi.CustomResourceOptions): KubernetesObject {
  const { type, name, manifest, ignoreChanges, retainOnDelete, secretFields } = resource;
  // An Output is no JSON, so the paths that lead into it are marked first.
  const mark = (inputs: JsonMap, paths: readonly FieldPath[], marked: (value: Json) => unknown): JsonMap =>
    [...paths].sort((a, b) => b.length - a.length).reduce((rest, path) => withValueAt(rest, path, marked(at(rest, ...path)!) as Json), inputs);
  const inputs = mark(mark(manifest, unknown, unknownOutput), [...secret, ...secretFields.map(field => [field])], pulumi.secret);

  // The cluster may repeat a value in `metadata` or `status`. The provider repeats all inputs in `__inputs`, and renews that only on a change.
  const echoes = secret.length > 0 && secretFields.length === 0 ? ['metadata', 'status', '__inputs', ...secret.map(([field]) => String(field))] : [];
  const additionalSecretOutputs = [...new Set([...secretFields, ...echoes])];
  // An option that is not set is inherited from the component.
  return new KubernetesObject(type, name, inputs, { ...options, ignoreChanges, additionalSecretOutputs, ...retainOnDelete && { retainOnDelete } });
}

/** A program that registers `Pulumi.resources` itself has them where the component is now, so each name and type is tried there too. */
function aliasesOf({ name, aliases, type, typeAliases }: Registration, parent: pulumi.Resource | undefined): pulumi.Alias[] {
  const identities = [name, ...aliases].flatMap(each => [type, ...typeAliases].map(token => ({ name: each, type: token })));
  return [...identities.slice(1), ...identities.map(identity => ({ ...identity, parent: parent ?? pulumi.rootStackResource }))];
}

function unknownOutput<T>(): pulumi.Output<T> {
  return pulumi.output(pulumi.unknown) as unknown as pulumi.Output<T>;
}
