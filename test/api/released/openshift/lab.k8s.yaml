apiVersion: operator.openshift.io/v1
kind: KubeControllerManager
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    cdk8s-platform/suppress: '{"openshift/overrides-set":"the lab is reinstalled, never upgraded"}'
  name: cluster
spec:
  unsupportedConfigOverrides:
    extendedArguments:
      terminated-pod-gc-threshold:
        - "500"
---
apiVersion: operator.openshift.io/v1
kind: KubeScheduler
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cluster
spec:
  forceRedeploymentReason: reload after the node relabelling
  logLevel: Debug
