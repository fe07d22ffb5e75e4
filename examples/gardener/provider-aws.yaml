# Stands in for the example/extension.yaml that an extension's makers publish with each release. To upgrade, replace this file.
apiVersion: operator.gardener.cloud/v1alpha1
kind: Extension
metadata:
  name: provider-aws
  annotations:
    security.gardener.cloud/pod-security-enforce: privileged
spec:
  resources:
    - { kind: ControlPlane, type: aws }
    - { kind: Infrastructure, type: aws }
    - { kind: Worker, type: aws }
    - { kind: DNSRecord, type: aws-route53 }
  deployment:
    extension:
      helm:
        ociRepository:
          ref: registry.example.org/gardener/charts/provider-aws:v1.70.0
    admission:
      runtimeCluster:
        helm:
          ociRepository:
            ref: registry.example.org/gardener/charts/admission-aws-runtime:v1.70.0
      virtualCluster:
        helm:
          ociRepository:
            ref: registry.example.org/gardener/charts/admission-aws-application:v1.70.0
