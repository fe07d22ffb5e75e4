apiVersion: operator.openshift.io/v1
kind: KubeAPIServer
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cluster
spec:
  eventTTLMinutes: 60
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-workers-eu-west-1a
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-workers-eu-west-1a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-workers-eu-west-1a
    spec:
      providerSpec:
        value:
          ami:
            id: ami-0123456789abcdef0
          apiVersion: machine.openshift.io/v1beta1
          blockDevices:
            - ebs:
                encrypted: true
                volumeSize: 120
                volumeType: gp3
          credentialsSecret:
            name: aws-cloud-credentials
          iamInstanceProfile:
            id: prod-x7k2p-worker-profile
          instanceType: m6i.xlarge
          kind: AWSMachineProviderConfig
          placement:
            availabilityZone: eu-west-1a
            region: eu-west-1
          securityGroups:
            - filters:
                - name: tag:Name
                  values:
                    - prod-x7k2p-node
            - filters:
                - name: tag:Name
                  values:
                    - prod-x7k2p-lb
          subnet:
            filters:
              - name: tag:Name
                values:
                  - prod-x7k2p-subnet-private-eu-west-1a
          tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
          userDataSecret:
            name: worker-user-data
      taints:
        - effect: NoSchedule
          key: dedicated
          value: shop
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-workers-eu-west-1b
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-workers-eu-west-1b
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-workers-eu-west-1b
    spec:
      providerSpec:
        value:
          ami:
            id: ami-0123456789abcdef0
          apiVersion: machine.openshift.io/v1beta1
          blockDevices:
            - ebs:
                encrypted: true
                volumeSize: 120
                volumeType: gp3
          credentialsSecret:
            name: aws-cloud-credentials
          iamInstanceProfile:
            id: prod-x7k2p-worker-profile
          instanceType: m6i.xlarge
          kind: AWSMachineProviderConfig
          placement:
            availabilityZone: eu-west-1b
            region: eu-west-1
          securityGroups:
            - filters:
                - name: tag:Name
                  values:
                    - prod-x7k2p-node
            - filters:
                - name: tag:Name
                  values:
                    - prod-x7k2p-lb
          subnet:
            filters:
              - name: tag:Name
                values:
                  - prod-x7k2p-subnet-private-eu-west-1b
          tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
          userDataSecret:
            name: worker-user-data
      taints:
        - effect: NoSchedule
          key: dedicated
          value: shop
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: prod-x7k2p-workers
  namespace: openshift-machine-api
spec:
  maxUnhealthy: 50%
  selector:
    matchExpressions:
      - key: machine.openshift.io/cluster-api-machineset
        operator: In
        values:
          - prod-x7k2p-workers-eu-west-1a
          - prod-x7k2p-workers-eu-west-1b
  unhealthyConditions:
    - status: "False"
      timeout: 5m
      type: Ready
    - status: Unknown
      timeout: 5m
      type: Ready
