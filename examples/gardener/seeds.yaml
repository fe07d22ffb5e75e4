# Input for `cdk8s-platform placement`: what it reads of two Seeds. For a real garden, use `kubectl get seeds -o yaml`.
apiVersion: core.gardener.cloud/v1beta1
kind: Seed
metadata:
  name: eu1
  labels:
    tier: core
    example.org/stage: canary
spec:
  provider:
    type: aws
    region: eu-west-1
  dns:
    provider:
      type: aws-route53
---
apiVersion: core.gardener.cloud/v1beta1
kind: Seed
metadata:
  name: eu2
  labels:
    tier: edge
spec:
  provider:
    type: aws
    region: eu-south-2
  dns:
    provider:
      type: aws-route53
