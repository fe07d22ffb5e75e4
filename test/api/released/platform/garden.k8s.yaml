apiVersion: core.gardener.cloud/v1
kind: ControllerDeployment
metadata:
  name: acl-chart
helm:
  ociRepository:
    ref: registry.example.org/charts/acl:1.4.0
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
    policy: Always
  resources:
    - clusterCompatibility:
        - shoot
      kind: Extension
      type: acl
---
apiVersion: core.gardener.cloud/v1beta1
kind: ControllerInstallation
metadata:
  name: acl-on-eu1
spec:
  deploymentRef:
    name: acl-chart
  registrationRef:
    name: acl
  seedRef:
    name: eu1
