/** The status that each of the kubelet's conditions has on a sound Node. */
export const SOUND_CONDITIONS: ReadonlyMap<string, string> = new Map([
  ['Ready', 'True'],
  ['MemoryPressure', 'False'],
  ['DiskPressure', 'False'],
  ['PIDPressure', 'False'],
  ['NetworkUnavailable', 'False'],
]);

/** No machine boots and joins its cluster in less time. */
export const SHORTEST_STARTUP_MILLIS = 120_000;
