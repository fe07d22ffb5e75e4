apiVersion: operator.openshift.io/v1
kind: KubeControllerManager
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cluster
spec:
  useMoreSecureServiceCA: true
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-workers-eu-west-1a
  namespace: openshift-machine-api
spec:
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
      metadata:
        labels:
          example.org/team: shop
      providerSpec:
        value:
          ami:
            id: ami-0123456789abcdef0
          apiVersion: machine.openshift.io/v1beta1
          blockDevices:
            - ebs:
                encrypted: true
                volumeSize: 200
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
---
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata:
  name: prod-x7k2p-workers-eu-west-1a
  namespace: openshift-machine-api
spec:
  maxReplicas: 6
  minReplicas: 1
  scaleTargetRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: prod-x7k2p-workers-eu-west-1a
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-workers-eu-west-1b
  namespace: openshift-machine-api
spec:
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
      metadata:
        labels:
          example.org/team: shop
      providerSpec:
        value:
          ami:
            id: ami-0123456789abcdef0
          apiVersion: machine.openshift.io/v1beta1
          blockDevices:
            - ebs:
                encrypted: true
                volumeSize: 200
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
---
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata:
  name: prod-x7k2p-workers-eu-west-1b
  namespace: openshift-machine-api
spec:
  maxReplicas: 6
  minReplicas: 1
  scaleTargetRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: prod-x7k2p-workers-eu-west-1b
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-workers-eu-west-1c
  namespace: openshift-machine-api
spec:
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-workers-eu-west-1c
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-workers-eu-west-1c
    spec:
      metadata:
        labels:
          example.org/team: shop
      providerSpec:
        value:
          ami:
            id: ami-0123456789abcdef0
          apiVersion: machine.openshift.io/v1beta1
          blockDevices:
            - ebs:
                encrypted: true
                volumeSize: 200
                volumeType: gp3
          credentialsSecret:
            name: aws-cloud-credentials
          iamInstanceProfile:
            id: prod-x7k2p-worker-profile
          instanceType: m6i.xlarge
          kind: AWSMachineProviderConfig
          placement:
            availabilityZone: eu-west-1c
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
                  - prod-x7k2p-subnet-private-eu-west-1c
          tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
          userDataSecret:
            name: worker-user-data
---
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata:
  name: prod-x7k2p-workers-eu-west-1c
  namespace: openshift-machine-api
spec:
  maxReplicas: 6
  minReplicas: 1
  scaleTargetRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: prod-x7k2p-workers-eu-west-1c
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
          - prod-x7k2p-workers-eu-west-1c
  unhealthyConditions:
    - status: "False"
      timeout: 5m
      type: Ready
    - status: Unknown
      timeout: 5m
      type: Ready
---
apiVersion: autoscaling.openshift.io/v1
kind: ClusterAutoscaler
metadata:
  name: default
spec: {}
---
apiVersion: servicebinding.io/v1
kind: ClusterWorkloadResourceMapping
metadata:
  name: scaledjobs.keda.sh
spec:
  versions:
    - annotations: .spec.jobTargetRef.template.metadata.annotations
      containers:
        - env: .env
          name: .name
          path: .spec.jobTargetRef.template.spec.initContainers[*]
          volumeMounts: .volumeMounts
        - env: .env
          name: .name
          path: .spec.jobTargetRef.template.spec.containers[*]
          volumeMounts: .volumeMounts
      version: "*"
      volumes: .spec.jobTargetRef.template.spec.volumes
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    servicebinding.io/controller: "true"
  name: servicebinding-workload-scaledjobs.keda.sh
rules:
  - apiGroups:
      - keda.sh
    resources:
      - scaledjobs
    verbs:
      - get
      - list
      - watch
      - update
      - patch
