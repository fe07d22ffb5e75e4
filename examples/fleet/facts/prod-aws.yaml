# Written by "cdk8s-platform discover". Run it again after an upgrade.
factsVersion: 1
openshift: "4.20"
installedWith: "4.15"
platform: aws
infrastructureId: prod-x7k2p
region: eu-west-1
zones:
  eu-west-1a:
    subnet:
      id: subnet-0aaaaaaaaaaaaaaaa
  eu-west-1b:
    subnet:
      id: subnet-0bbbbbbbbbbbbbbbb
  eu-west-1c:
    subnet:
      id: subnet-0cccccccccccccccc
workers:
  value:
    ami:
      id: ami-0c0ffee0c0ffee000
    blockDevices:
      - ebs:
          encrypted: true
          kmsKey:
            arn: arn:aws:kms:eu-west-1:111122223333:key/nodes
          volumeSize: 200
          volumeType: gp3
    credentialsSecret:
      name: aws-cloud-credentials
    iamInstanceProfile:
      id: corp-worker
    instanceType: m7i.large
    placement:
      region: eu-west-1
    securityGroups:
      - filters:
          - name: tag:Name
            values:
              - prod-x7k2p-worker-sg
      - id: sg-0123456789abcdef0
    tags:
      - name: kubernetes.io/cluster/prod-x7k2p
        value: owned
      - name: cost-center
        value: "4711"
    userDataSecret:
      name: worker-user-data
  zones:
    - eu-west-1a
    - eu-west-1b
    - eu-west-1c
controlPlane:
  failureDomains:
    aws:
      - placement:
          availabilityZone: eu-west-1a
        subnet:
          id: subnet-0aaaaaaaaaaaaaaaa
          type: ID
      - placement:
          availabilityZone: eu-west-1b
        subnet:
          id: subnet-0bbbbbbbbbbbbbbbb
          type: ID
      - placement:
          availabilityZone: eu-west-1c
        subnet:
          id: subnet-0cccccccccccccccc
          type: ID
    platform: AWS
  replicas: 3
  state: Active
  strategy: RollingUpdate
  value:
    ami:
      id: ami-0c0ffee0c0ffee000
    apiVersion: machine.openshift.io/v1beta1
    blockDevices:
      - ebs:
          encrypted: true
          iops: 0
          kmsKey:
            arn: ""
          volumeSize: 200
          volumeType: gp3
    capacityReservationId: ""
    credentialsSecret:
      name: aws-cloud-credentials
    deviceIndex: 0
    iamInstanceProfile:
      id: corp-master
    instanceType: m7i.2xlarge
    kind: AWSMachineProviderConfig
    loadBalancers:
      - name: prod-x7k2p-int
        type: network
    metadata: {}
    metadataServiceOptions: {}
    placement:
      region: eu-west-1
    securityGroups:
      - filters:
          - name: tag:Name
            values:
              - prod-x7k2p-master-sg
      - id: sg-0123456789abcdef0
    subnet: {}
    tags:
      - name: kubernetes.io/cluster/prod-x7k2p
        value: owned
      - name: cost-center
        value: "4711"
    userDataSecret:
      name: master-user-data
