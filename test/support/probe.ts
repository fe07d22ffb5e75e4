import { Construct } from 'constructs';
import { Resource, ResourceProps } from '../../src';
import { ResourceDefinition } from '../../src/core/resource';

export interface ProbeProps extends ResourceProps {
  readonly spec?: any;
  readonly definition?: Partial<ResourceDefinition>;
}

/** The smallest L2, of a kind that no rule knows. */
export class Probe extends Resource {
  constructor(scope: Construct, id: string, props: ProbeProps = {}) {
    super(scope, id);
    this._define({
      kind: { group: 'example.org', kind: 'Probe', plural: 'probes', versions: ['v1'], namespaced: true },
      props,
      body: () => ({ spec: props.spec }),
      ...props.definition,
    });
  }
}
