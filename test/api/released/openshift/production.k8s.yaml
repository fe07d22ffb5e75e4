apiVersion: operator.openshift.io/v1
kind: KubeControllerManager
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cluster
spec:
  useMoreSecureServiceCA: true
---
apiVersion: operator.openshift.io/v1
kind: KubeAPIServer
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cluster
spec:
  eventTTLMinutes: 60
  succeededRevisionLimit: 10
---
apiVersion: operator.openshift.io/v1
kind: Etcd
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cluster
spec:
  controlPlaneHardwareSpeed: Slower
