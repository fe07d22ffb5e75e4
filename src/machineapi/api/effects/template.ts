// What a change to the template of a MachineSet does.
import { OPENSHIFT } from '../../../manifest/cluster';
import { FieldOwner, pathsOfField } from '../../../manifest/controller-fields';
import { at, listAt } from '../../../manifest/json';
import { Effect } from '../../../validation/effect';
import { Inventory } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';
import { BOOT_IMAGE_FIELDS } from '../controller-fields';
import { MACHINE_SET } from '../kinds';
import { MACHINE_SET_LAYOUT } from '../machine-spec';
import { GCP } from '../provider-kinds';
import { readingOf } from '../value/reading';

const templateChanged: Effect = {
  id: 'machineapi/template-changed',
  destructive: false,
  summary: 'A change to the template of a MachineSet reaches only the machines made afterwards.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe: change => change.touches(...MACHINE_SET_LAYOUT.template)
    ? 'the template change reaches only new machines; existing ones stay as they are until they are deleted'
    : undefined,
};

const bootImageOverridden: Effect = {
  id: 'machineapi/boot-image-overridden',
  destructive: false,
  summary: 'A change to the boot image of a MachineSet does not last where the cluster owns the image.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe({ after, touches }) {
    const owner = after?.cluster.owners.bootImage;
    if (!after || owner === FieldOwner.GIT) return undefined;
    const field = BOOT_IMAGE_FIELDS.find(candidate => pathsOfField(candidate, after.object).some(path => touches(...path)));
    if (!field) return undefined;
    if (owner === FieldOwner.CLUSTER) return 'the cluster owns the boot image: Argo CD and Pulumi ignore this change, and the Machine Config Operator undoes it';
    return after.cluster.mayHave(OPENSHIFT, field.rewrittenSince)
      ? `from OpenShift ${field.rewrittenSince} the Machine Config Operator writes over Red Hat's boot images by default; state who owns the boot image`
      : undefined;
  },
};

const diskDefaultsLost: Effect = {
  id: 'machineapi/disk-defaults-lost',
  destructive: false,
  summary: 'An update replaces the list of GCP disks whole, and with it the boot image that the webhook filled in on create.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe({ before, after }, context) {
    if (!before || !after || readingOf(after, context.after).provider !== GCP) return undefined;
    return !hasBootImage(after, context.after) && hasBootImage(before, context.before)
      ? 'the boot disk loses its image, which is defaulted only on create, so new machines cannot boot; state the image'
      : undefined;
  },
};

export const TEMPLATE_EFFECTS = [templateChanged, bootImageOverridden, diskDefaultsLost];

function hasBootImage(set: Subject, inventory: Inventory): boolean {
  return listAt(readingOf(set, inventory).decoded?.value, 'disks').some(disk => at(disk, 'boot') && at(disk, 'image'));
}
