import { Plan, Validation } from '../../src';
import { parseStream } from '../../src/manifest/parse';
import { toYaml } from '../../src/manifest/write';
import { describeWithApiServer, isInstallable } from '../support/api-server';
import { loadCases } from '../support/cases';

/** Built-in kinds, written with all that the server defaults, drops or rewrites. */
const BUILT_IN = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {}, creationTimestamp: null}
spec:
  strategy: {}
  paused: false
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {}, creationTimestamp: null}
    spec:
      hostNetwork: false
      dnsPolicy: ""
      tolerations: []
      containers:
        - name: web
          image: registry.example.org/web:1
          args: [serve, --verbose]
          ports: [{containerPort: 8080}]
          env:
            - {name: EMPTY, value: ""}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          resources: {limits: {cpu: 0.5, memory: 1024Mi}, requests: {cpu: "0.1"}}
          readinessProbe: {httpGet: {port: 8080}, initialDelaySeconds: 0, timeoutSeconds: 0}
          volumeMounts: [{name: a, mountPath: /a, readOnly: false}, {name: a, mountPath: /b}]
      volumes: [{name: a, emptyDir: {}}, {name: b, secret: {secretName: login}}]
status: {}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1.5Gi}}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: once}
spec: {containers: [{name: a, image: a}], tolerations: [{key: a, operator: Exists}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: NodePort, clusterIP: "", ports: [{port: 80, nodePort: 0}]}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {password: hunter2, empty: ""}
data: {user: "YWRt\\naW4=", password: b2xk}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: readers, namespace: ignored}
roleRef: {apiGroup: "", kind: ClusterRole, name: view}
subjects: [{kind: User, name: a}, {kind: ServiceAccount, name: a, namespace: b, apiGroup: ""}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: closed}
spec: {podSelector: {}, ingress: [], egress: [{}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec: {limits: [{type: Container, max: {cpu: 2}}]}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 3, targetCPUUtilizationPercentage: 50}
`;

/** One accepted object of each name from the cases of all families. */
function acceptedObjects(): any[] {
  const objects = ['gardener', 'openshift', 'machineapi', 'appcat', 'servicebinding']
    .flatMap(family => loadCases(`${family}/cases.yaml`))
    .filter(entry => entry.expect === 'accept' && !entry.previous)
    .flatMap(entry => entry.objects)
    .filter(object => isInstallable(object) && object.metadata?.name && Validation.checkManifests([object]).summary.checked === 1);
  return [...new Map(objects.map(object => [`${object.kind}/${object.metadata.name}`, object])).values()];
}

describeWithApiServer('a plan against the real export', server => {
  const builtIn = (): any[] => parseStream(BUILT_IN).map(({ value }) => value);

  async function kubectl(args: string[], manifests: any[]): Promise<string> {
    for (const manifest of manifests) await server.pathOf(manifest);
    const { status, stdout, stderr } = await server.kubectl([...args, '--filename=-'], toYaml(manifests));
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }
  const exportOf = async (manifests: any[]) => [JSON.parse(await kubectl(['get', '--output=json', '--show-managed-fields'], manifests))];

  describe.each([['apply', ['apply']], ['server-side apply', ['apply', '--server-side']]])('after %s', (_, apply) => {
    test.each([['built-in kinds', builtIn], ["the families' kinds", acceptedObjects]])('plans nothing for %s', async (__, objectsOf) => {
      const manifests = objectsOf();
      await kubectl(apply, manifests);
      const previous = await exportOf(manifests);
      await kubectl(['delete', '--wait=false'], manifests);

      expect(previous[0].items).toHaveLength(manifests.length);
      expect(Plan.forManifests(manifests, { previous }).changes).toEqual([]);
      expect(Plan.forManifests(previous, { previous }).changes).toEqual([]);
    });
  });

  test('names exactly the fields that were edited', async () => {
    const manifests = builtIn().filter(({ kind }) => kind === 'Deployment' || kind === 'Secret');
    await kubectl(['apply'], manifests);
    const previous = await exportOf(manifests);

    const [{ spec: { template: { spec: pod } } }, secret] = manifests;
    pod.automountServiceAccountToken = false;
    pod.containers[0].image = 'registry.example.org/web:2';
    pod.containers[0].args.pop();
    delete pod.containers[0].resources.requests;
    secret.stringData.password = 'hunter3';

    const container = 'spec.template.spec.containers[0]';
    expect(Plan.forManifests(manifests, { previous }).changes.map(change => change.paths)).toEqual([
      ['spec.template.spec.automountServiceAccountToken', `${container}.args[1]`, `${container}.image`, `${container}.resources.requests.cpu`],
      ['stringData.password'],
    ]);
  });
});
