/** The disk types that the webhook allows. */
export const GCP_DISK_TYPES: readonly string[] = ['pd-standard', 'pd-ssd', 'pd-balanced', 'hyperdisk-balanced'];

const HYPERDISK = ['hyperdisk-balanced'];
const SOLID_STATE = ['pd-ssd', 'pd-balanced', 'hyperdisk-balanced'];
const PERSISTENT = ['pd-ssd', 'pd-balanced', 'pd-standard'];

/** The table of openshift/installer pkg/types/gcp/machinepools.go. Later a3 machines take hyperdisks too, and the newer series of the fourth generation only those. */
const SERIES: readonly (readonly [types: readonly string[], series: readonly string[]])[] = [
  [HYPERDISK, ['a4', 'a4x', 'c4', 'c4a', 'c4d', 'g4', 'm4', 'n4', 'n4a', 'n4d', 'x4']],
  [SOLID_STATE, ['a3', 'c3', 'c3d', 'm1']],
  [PERSISTENT, ['a2', 'c2', 'c2d', 'e2', 'g2', 'n1', 'n2', 'n2d', 't2a', 't2d']],
];

/** The disk types that a GCP machine type can attach, the usual choice first. Undefined for a series that is not known. */
export function gcpDiskTypesOf(machineType: string): readonly string[] | undefined {
  const [name] = machineType.split('-', 1);
  return SERIES.find(([, series]) => series.includes(name === 'custom' ? 'n1' : name))?.[0];
}
