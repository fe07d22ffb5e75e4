name: platform
description: A Gardener extension and an OpenShift node pool, written with cdk8s-platform
runtime: nodejs
config:
  clusterStack:
    type: string
    description: The stack that made the cluster. It exports kubeconfig and infrastructureId.
  gardenContext:
    type: string
    description: The garden cluster's context in your kubeconfig.
