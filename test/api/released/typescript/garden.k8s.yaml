apiVersion: core.gardener.cloud/v1
kind: ControllerDeployment
metadata:
  name: acl-chart
helm:
  ociRepository:
    ref: registry.example.org/charts/acl:1.4.0
  values:
    allowedCidrs:
      - 192.0.2.0/24
    replicaCount: 2
---
apiVersion: core.gardener.cloud/v1beta1
kind: ControllerRegistration
metadata:
  annotations:
    security.gardener.cloud/pod-security-enforce: baseline
  name: acl
spec:
  deployment:
    deploymentRefs:
      - name: acl-chart
  resources:
    - clusterCompatibility:
        - shoot
      kind: Extension
      type: acl
