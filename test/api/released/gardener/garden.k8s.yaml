apiVersion: core.gardener.cloud/v1
kind: ControllerDeployment
metadata:
  name: edge-audit
helm:
  ociRepository:
    pullSecretRef:
      name: registry-login
    ref: registry.example.org/gardener/charts/edge-audit:v0.9.2
  values:
    sink:
      token: "{{ .resources.auditSink.data.token }}"
      url: https://audit.example.org
resources:
  - name: auditSink
    resourceRef:
      apiVersion: v1
      kind: Secret
      name: audit-sink
---
apiVersion: core.gardener.cloud/v1beta1
kind: ControllerRegistration
metadata:
  annotations:
    security.gardener.cloud/pod-security-enforce: baseline
  name: edge-audit
spec:
  deployment:
    deploymentRefs:
      - name: edge-audit
    policy: Always
    seedSelector:
      matchLabels:
        tier: edge
