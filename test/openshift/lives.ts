// Model-labelled from library-go's static pod controllers and from cluster-etcd-operator, releases 4.16 and 4.22.
import { Life, Stage, stamped } from '../support/normal-life';

/** Each node's revision, and the conditions beyond those that the installer derives from the revisions. */
function status(latest: number, revisions: number[], ...conditions: string[]) {
  return {
    latestAvailableRevision: latest,
    nodeStatuses: revisions.map((revision, index) => ({ nodeName: `master-${index}`, currentRevision: revision || undefined })),
    conditions: stamped(
      revisions.some(Boolean) ? 'StaticPodsAvailable=True' : 'StaticPodsAvailable=False:ZeroNodesActive',
      revisions.every(revision => revision === latest) ? 'NodeInstallerProgressing=False:AllNodesAtLatestRevision' : 'NodeInstallerProgressing=True',
      ...conditions,
    ),
  };
}

const POD_DOWN = ['StaticPodsDegraded=True:Error', 'GuardControllerDegraded=True:SyncError:Missing operand on node master-1'];
const NODE_DOWN = 'NodeControllerDegraded=True:MasterNodesReady:node "master-1" not ready since 08:15 because NodeStatusUnknown';
const NO_SPARE_MEMBER = 'the quorum of 2 has 2 healthy members';
const MEMBER_DOWN = [
  'EtcdMembersAvailable=True:EtcdQuorate',
  'EtcdMembersDegraded=True:UnhealthyMembers',
  'ClusterMemberControllerDegraded=True:SyncError',
  'DefragControllerDegraded=True:Error',
  ...['EtcdEndpoints', 'EtcdCertSignerController', 'TargetConfigController', 'RevisionController'].map(name => `${name}Degraded=True:Error:${NO_SPARE_MEMBER}`),
];

function lifeOf(kind: string, stages: Stage[]): Life {
  const manifest = { apiVersion: 'operator.openshift.io/v1', kind, metadata: { name: 'cluster' }, spec: { managementState: 'Managed' } };
  return { name: kind, manifest, stages };
}

function stagesWith(...whileDown: string[]): Stage[] {
  return [
    { what: 'is installed', status: status(1, [0, 0, 0], POD_DOWN[1]) },
    { what: 'gets a new log level', edit: { spec: { logLevel: 'Debug' } }, status: status(2, [1, 1, 1]) },
    { what: 'restarts a pod', status: status(2, [2, 1, 1], ...POD_DOWN, ...whileDown) },
    { what: 'has rolled', health: 'healthy', status: status(2, [2, 2, 2]) },
    { what: 'reboots a node for an upgrade', status: status(2, [2, 2, 2], NODE_DOWN, POD_DOWN[0], ...whileDown) },
    { what: 'gains a node', status: status(2, [2, 2, 2, 0], POD_DOWN[1], ...whileDown) },
    { what: 'has settled', health: 'healthy', status: status(2, [2, 2, 2, 2]) },
  ];
}

export const OPERATOR_LIVES = [
  ...['KubeAPIServer', 'KubeControllerManager', 'KubeScheduler'].map(kind => lifeOf(kind, stagesWith())),
  lifeOf('Etcd', stagesWith(...MEMBER_DOWN)),
];
