apiVersion: operator.gardener.cloud/v1alpha1
kind: Extension
metadata:
  annotations:
    security.gardener.cloud/pod-security-enforce: baseline
  name: provider-aws
spec:
  deployment:
    admission:
      runtimeCluster:
        helm:
          ociRepository:
            ref: registry.example.org/gardener/charts/admission-aws-runtime:v1.70.0
      virtualCluster:
        helm:
          ociRepository:
            ref: registry.example.org/gardener/charts/admission-aws-application:v1.70.0
    extension:
      helm:
        ociRepository:
          ref: registry.example.org/gardener/charts/provider-aws:v1.70.0
  resources:
    - kind: ControlPlane
      type: aws
    - kind: Infrastructure
      type: aws
    - kind: Worker
      type: aws
    - kind: DNSRecord
      type: aws-route53
---
apiVersion: operator.gardener.cloud/v1alpha1
kind: Extension
metadata:
  annotations:
    security.gardener.cloud/pod-security-enforce: baseline
  name: networking-cilium
spec:
  deployment:
    extension:
      helm:
        ociRepository:
          repository: registry.example.org/gardener/charts/networking-cilium
          tag: v1.46.0
  resources:
    - kind: Network
      type: cilium
---
apiVersion: operator.gardener.cloud/v1alpha1
kind: Extension
metadata:
  annotations:
    security.gardener.cloud/pod-security-enforce: baseline
  name: acl
spec:
  deployment:
    extension:
      helm:
        ociRepository:
          ref: registry.example.org/gardener/charts/acl:v1.4.0
  resources:
    - autoEnable:
        - shoot
      clusterCompatibility:
        - shoot
      kind: Extension
      reconcileTimeout: 5m
      type: acl
