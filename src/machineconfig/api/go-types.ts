// The Go types into which the operator decodes the two fields that its CRDs leave untyped.
import { ClusterContext, OPENSHIFT } from '../../manifest/cluster';
import type { SchemaNode } from '../../validation/schema/node';

type Fields = Record<string, SchemaNode>;

const ANY: SchemaNode = {};
const STRING: SchemaNode = { type: 'string' };
const BOOLEAN: SchemaNode = { type: 'boolean' };
const INTEGER: SchemaNode = { type: 'integer' };

function each(node: SchemaNode, names: string): Fields {
  return Object.fromEntries(names.split(/\s+/).map(name => [name, node]));
}

function struct(...parts: Fields[]): SchemaNode {
  return { type: 'object', properties: Object.assign({}, ...parts) };
}

function listOf(items: SchemaNode): SchemaNode {
  return { type: 'array', items };
}

const OWNER = struct({ id: INTEGER, name: STRING });
const FILE = struct(each(OWNER, 'user group'), {
  path: STRING,
  mode: INTEGER,
  overwrite: BOOLEAN,
  append: listOf(ANY),
  contents: struct(each(STRING, 'source compression'), { httpHeaders: listOf(ANY), verification: struct({ hash: STRING }) }),
});
const UNIT = struct(each(STRING, 'name contents'), each(BOOLEAN, 'enabled mask'), { dropins: listOf(struct(each(STRING, 'name contents'))) });
const USER = struct(
  each(STRING, 'name passwordHash gecos homeDir primaryGroup shell'),
  each(BOOLEAN, 'noCreateHome noLogInit noUserGroup shouldExist system'),
  each(listOf(STRING), 'sshAuthorizedKeys groups'),
  { uid: INTEGER },
);

/** Ignition 3, down to what a running node can apply. From coreos/ignition's config/v3_5/types/schema.go. */
export const IGNITION = struct({
  ignition: struct({ version: STRING }, each(ANY, 'config proxy security timeouts')),
  kernelArguments: struct(each(listOf(STRING), 'shouldExist shouldNotExist')),
  passwd: struct({ users: listOf(USER), groups: listOf(ANY) }),
  storage: struct({ files: listOf(FILE) }, each(listOf(ANY), 'directories disks filesystems links luks raid')),
  systemd: struct({ units: listOf(UNIT) }),
});

export const KUBELET_DURATIONS = each(STRING, `syncFrequency fileCheckFrequency httpCheckFrequency streamingConnectionIdleTimeout
  nodeStatusUpdateFrequency nodeStatusReportFrequency imageMinimumGCAge imageMaximumGCAge volumeStatsAggPeriod cpuManagerReconcilePeriod
  runtimeRequestTimeout cpuCFSQuotaPeriod evictionPressureTransitionPeriod containerLogMonitorInterval shutdownGracePeriod
  shutdownGracePeriodCriticalPods`);

/** KubeletConfiguration, from the operator's copy of k8s.io/kubelet's config/v1beta1/types.go. */
const KUBELET_FIELDS: Fields = {
  ...KUBELET_DURATIONS,
  ...each(STRING, `apiVersion kind staticPodPath podLogsDir staticPodURL address tlsCertFile tlsPrivateKeyFile tlsMinVersion
    imagePullCredentialsVerificationPolicy healthzBindAddress clusterDomain kubeletCgroups systemCgroups cgroupRoot cgroupDriver cpuManagerPolicy
    memoryManagerPolicy topologyManagerPolicy topologyManagerScope hairpinMode podCIDR resolvConf contentType containerLogMaxSize
    configMapAndSecretChangeDetectionStrategy reservedSystemCPUs showHiddenMetricsForVersion systemReservedCgroup kubeReservedCgroup
    volumePluginDir providerID containerRuntimeEndpoint imageServiceEndpoint`),
  ...each(BOOLEAN, `enableServer rotateCertificates serverTLSBootstrap enableDebuggingHandlers enableContentionProfiling cgroupsPerQOS
    singleProcessOOMKill runOnce cpuCFSQuota serializeImagePulls mergeDefaultEvictionSettings enableControllerAttachDetach protectKernelDefaults
    makeIPTablesUtilChains failSwapOn kernelMemcgNotification enableSystemLogHandler enableSystemLogQuery enableProfilingHandler
    enableDebugFlagsHandler seccompDefault registerNode localStorageCapacityIsolation failCgroupV1`),
  ...each({ type: 'integer', format: 'int32' }, `port readOnlyPort registryPullQPS registryBurst eventRecordQPS eventBurst healthzPort oomScoreAdj
    nodeLeaseDurationSeconds imageGCHighThresholdPercent imageGCLowThresholdPercent maxPods nodeStatusMaxImages kubeAPIQPS kubeAPIBurst
    maxParallelImagePulls evictionMaxPodGracePeriod podsPerCore iptablesMasqueradeBit iptablesDropBit containerLogMaxFiles containerLogMaxWorkers`),
  ...each(INTEGER, 'podPidsLimit maxOpenFiles'),
  ...each(listOf(STRING), 'tlsCipherSuites preloadedImagesVerificationAllowlist clusterDNS enforceNodeAllocatable allowedUnsafeSysctls'),
  ...each(listOf(ANY), 'shutdownGracePeriodByPodPriority reservedMemory registerWithTaints'),
  ...each({ type: 'object', additionalProperties: STRING }, `cpuManagerPolicyOptions topologyManagerPolicyOptions qosReserved evictionHard
    evictionSoft evictionSoftGracePeriod evictionMinimumReclaim systemReserved kubeReserved`),
  ...each({ type: 'object', additionalProperties: ANY }, `staticPodURLHeader authentication authorization featureGates logging crashLoopBackOff
    tracing userNamespaces`),
  memorySwap: struct({ swapBehavior: STRING }),
  memoryThrottlingFactor: ANY,
};

const KUBELET_FIELDS_SINCE = Object.entries({
  '4.17': ['containerLogMaxWorkers', 'containerLogMonitorInterval', 'podLogsDir'],
  '4.18': ['failCgroupV1'],
  '4.19': ['crashLoopBackOff', 'singleProcessOOMKill'],
  '4.20': ['imagePullCredentialsVerificationPolicy', 'mergeDefaultEvictionSettings', 'preloadedImagesVerificationAllowlist', 'userNamespaces'],
});

/** The first release that has a kubelet field, unless all have it. */
export function firstReleaseWith(field: string): string | undefined {
  return KUBELET_FIELDS_SINCE.find(([, fields]) => fields.includes(field))?.[0];
}

export function kubeletTypeOn(cluster: ClusterContext): SchemaNode {
  const later = KUBELET_FIELDS_SINCE.flatMap(([since, fields]) => cluster.has(OPENSHIFT, since) ? [] : fields);
  return struct(later.length === 0 ? KUBELET_FIELDS : Object.fromEntries(Object.entries(KUBELET_FIELDS).filter(([name]) => !later.includes(name))));
}
