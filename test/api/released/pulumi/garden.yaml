type: kubernetes:core.gardener.cloud/v1:ControllerDeployment
name: ControllerDeployment.core.gardener.cloud/acl-chart
manifest:
  apiVersion: core.gardener.cloud/v1
  kind: ControllerDeployment
  metadata:
    name: acl-chart
  helm:
    ociRepository:
      ref: registry.example.org/charts/acl:1.4.0
---
type: kubernetes:core.gardener.cloud/v1beta1:ControllerRegistration
name: ControllerRegistration.core.gardener.cloud/acl
manifest:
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
type: kubernetes:core.gardener.cloud/v1beta1:ControllerInstallation
name: ControllerInstallation.core.gardener.cloud/acl-on-eu1
manifest:
  apiVersion: core.gardener.cloud/v1beta1
  kind: ControllerInstallation
  metadata:
    name: acl-on-eu1
    annotations:
      pulumi.com/waitFor: '["condition=Valid","condition=Installed","condition=Healthy","condition=Progressing=False"]'
  spec:
    deploymentRef:
      name: acl-chart
    registrationRef:
      name: acl
    seedRef:
      name: eu1
