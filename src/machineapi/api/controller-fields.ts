import { AZURE } from './provider-kinds';
import { ControllerField, FieldStep, FieldTest } from '../../manifest/controller-fields';

const VALUE = ['spec', 'template', 'spec', 'providerSpec', 'value'];
const NOT_WINDOWS: FieldTest = { path: ['spec', 'template', 'metadata', 'labels', 'machine.openshift.io/os-id'], text: 'Windows', negated: true };

/** The Machine Config Operator keeps a set's boot image up to date, and skips Windows sets (its pkg/controller/bootimage). */
function bootImage(path: readonly FieldStep[], ...when: FieldTest[]): ControllerField {
  return { topic: 'bootImage', path: [...VALUE, ...path], when: [NOT_WINDOWS, ...when] };
}

/** What controllers write over in a MachineSet. The cluster autoscaler writes the count. */
export const MACHINE_SET_FIELDS: readonly ControllerField[] = [
  { topic: 'replicas', path: ['spec', 'replicas'] },
  bootImage(['ami']),
  // Other platforms have an `image` too, which nothing rewrites.
  bootImage(['image'], { path: [...VALUE, 'kind'], text: AZURE.kind }),
  bootImage(['disks', { itemsFlagged: 'boot' }, 'image']),
  bootImage(['template']),
];
