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
          instanceType: m6i.2xlarge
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
          instanceType: m6i.2xlarge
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
          instanceType: m6i.2xlarge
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
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-infra-eu-west-1a
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-infra-eu-west-1a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: infra
        machine.openshift.io/cluster-api-machine-type: infra
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-infra-eu-west-1a
    spec:
      metadata:
        labels:
          node-role.kubernetes.io/infra: ""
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
          instanceType: r6i.xlarge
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
          key: node-role.kubernetes.io/infra
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-infra-eu-west-1b
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-infra-eu-west-1b
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: infra
        machine.openshift.io/cluster-api-machine-type: infra
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-infra-eu-west-1b
    spec:
      metadata:
        labels:
          node-role.kubernetes.io/infra: ""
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
          instanceType: r6i.xlarge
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
          key: node-role.kubernetes.io/infra
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-infra-eu-west-1c
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-infra-eu-west-1c
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: infra
        machine.openshift.io/cluster-api-machine-type: infra
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-infra-eu-west-1c
    spec:
      metadata:
        labels:
          node-role.kubernetes.io/infra: ""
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
          instanceType: r6i.xlarge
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
      taints:
        - effect: NoSchedule
          key: node-role.kubernetes.io/infra
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: prod-x7k2p-infra
  namespace: openshift-machine-api
spec:
  maxUnhealthy: 50%
  selector:
    matchExpressions:
      - key: machine.openshift.io/cluster-api-machineset
        operator: In
        values:
          - prod-x7k2p-infra-eu-west-1a
          - prod-x7k2p-infra-eu-west-1b
          - prod-x7k2p-infra-eu-west-1c
  unhealthyConditions:
    - status: "False"
      timeout: 5m
      type: Ready
    - status: Unknown
      timeout: 5m
      type: Ready
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-batch-eu-west-1a
  namespace: openshift-machine-api
spec:
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-batch-eu-west-1a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-batch-eu-west-1a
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
          instanceType: c6i.4xlarge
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
          spotMarketOptions: {}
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
          key: example.org/batch
---
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata:
  name: prod-x7k2p-batch-eu-west-1a
  namespace: openshift-machine-api
spec:
  maxReplicas: 4
  minReplicas: 0
  scaleTargetRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: prod-x7k2p-batch-eu-west-1a
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-batch-eu-west-1b
  namespace: openshift-machine-api
spec:
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-batch-eu-west-1b
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-batch-eu-west-1b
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
          instanceType: c6i.4xlarge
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
          spotMarketOptions: {}
          subnet:
            id: subnet-0123456789abcdef0
          tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
          userDataSecret:
            name: worker-user-data
      taints:
        - effect: NoSchedule
          key: example.org/batch
---
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata:
  name: prod-x7k2p-batch-eu-west-1b
  namespace: openshift-machine-api
spec:
  maxReplicas: 12
  minReplicas: 0
  scaleTargetRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: prod-x7k2p-batch-eu-west-1b
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: prod-x7k2p-batch
  namespace: openshift-machine-api
spec:
  maxUnhealthy: 1
  selector:
    matchExpressions:
      - key: machine.openshift.io/cluster-api-machineset
        operator: In
        values:
          - prod-x7k2p-batch-eu-west-1a
          - prod-x7k2p-batch-eu-west-1b
  unhealthyConditions:
    - status: "False"
      timeout: 5m
      type: Ready
    - status: Unknown
      timeout: 5m
      type: Ready
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: prod-x7k2p-gpu-eu-west-1a
  namespace: openshift-machine-api
spec:
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-gpu-eu-west-1a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-gpu-eu-west-1a
    spec:
      metadata:
        labels:
          cluster-api/accelerator: nvidia-t4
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
          instanceType: g4dn.xlarge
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
  name: prod-x7k2p-gpu-eu-west-1a
  namespace: openshift-machine-api
spec:
  maxReplicas: 2
  minReplicas: 0
  scaleTargetRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: prod-x7k2p-gpu-eu-west-1a
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: prod-x7k2p-gpu
  namespace: openshift-machine-api
spec:
  maxUnhealthy: 1
  nodeStartupTimeout: 20m
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-machineset: prod-x7k2p-gpu-eu-west-1a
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
spec:
  balanceSimilarNodeGroups: true
  resourceLimits:
    gpus:
      - max: 2
        min: 0
        type: nvidia-t4
    maxNodesTotal: 40
  scaleDown:
    enabled: true
    unneededTime: 10m
---
apiVersion: machine.openshift.io/v1
kind: ControlPlaneMachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: prod-x7k2p
  name: cluster
  namespace: openshift-machine-api
spec:
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
      machine.openshift.io/cluster-api-machine-role: master
      machine.openshift.io/cluster-api-machine-type: master
  state: Active
  strategy:
    type: OnDelete
  template:
    machineType: machines_v1beta1_machine_openshift_io
    machines_v1beta1_machine_openshift_io:
      failureDomains:
        aws:
          - placement:
              availabilityZone: eu-west-1a
            subnet:
              filters:
                - name: tag:Name
                  values:
                    - prod-x7k2p-subnet-private-eu-west-1a
              type: Filters
          - placement:
              availabilityZone: eu-west-1b
            subnet:
              filters:
                - name: tag:Name
                  values:
                    - prod-x7k2p-subnet-private-eu-west-1b
              type: Filters
          - placement:
              availabilityZone: eu-west-1c
            subnet:
              filters:
                - name: tag:Name
                  values:
                    - prod-x7k2p-subnet-private-eu-west-1c
              type: Filters
        platform: AWS
      metadata:
        labels:
          machine.openshift.io/cluster-api-cluster: prod-x7k2p
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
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
              id: prod-x7k2p-master-profile
            instanceType: m6i.xlarge
            kind: AWSMachineProviderConfig
            loadBalancers:
              - name: prod-x7k2p-int
                type: network
              - name: prod-x7k2p-ext
                type: network
            placement:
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
              - filters:
                  - name: tag:Name
                    values:
                      - prod-x7k2p-controlplane
            tags:
              - name: kubernetes.io/cluster/prod-x7k2p
                value: owned
            userDataSecret:
              name: master-user-data
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: control-plane-health
  namespace: openshift-machine-api
spec:
  maxUnhealthy: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-machine-role: master
  unhealthyConditions:
    - status: "False"
      timeout: 5m
      type: Ready
    - status: Unknown
      timeout: 5m
      type: Ready
