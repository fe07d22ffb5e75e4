import { OS_LABEL, WINDOWS_OS } from './keys';
import { PROVIDER_KINDS } from './provider-kinds';
import { ControllerField, FieldTest } from '../../manifest/controller-fields';

const VALUE = ['spec', 'template', 'spec', 'providerSpec', 'value'];
const NOT_WINDOWS: FieldTest = { path: ['spec', 'template', 'metadata', 'labels', OS_LABEL], text: WINDOWS_OS, negated: true };

/** The Machine Config Operator keeps a set's boot image up to date, and skips Windows sets (its pkg/controller/bootimage). */
export const BOOT_IMAGE_FIELDS = PROVIDER_KINDS.flatMap(({ kind, bootImage }) => bootImage ? {
  topic: 'bootImage',
  path: [...VALUE, ...bootImage.path],
  when: [NOT_WINDOWS, ...bootImage.isAmbiguous ? [{ path: [...VALUE, 'kind'], text: kind }] : []],
  rewrittenSince: bootImage.rewrittenSince,
} : []);

/** What controllers write over in a MachineSet. The cluster autoscaler writes the count. */
export const MACHINE_SET_FIELDS: readonly ControllerField[] = [{ topic: 'replicas', path: ['spec', 'replicas'] }, ...BOOT_IMAGE_FIELDS];
