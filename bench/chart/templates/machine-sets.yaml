{{- $id := .Values.infrastructureId }}
{{- range $index := until (int .Values.count) }}
{{- $zone := printf "eu-west-1%s" (index (list "a" "b" "c") (mod $index 3)) }}
{{- $name := printf "%s-pool-%d-%s" $id $index $zone }}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: {{ $id }}
  name: {{ $name }}
  namespace: openshift-machine-api
spec:
  replicas: {{ add1 (mod $index 5) }}
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: {{ $id }}
      machine.openshift.io/cluster-api-machineset: {{ $name }}
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: {{ $id }}
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: {{ $name }}
    spec:
      providerSpec:
        value:
          ami:
            id: {{ $.Values.ami }}
          apiVersion: machine.openshift.io/v1beta1
          blockDevices:
            - ebs:
                encrypted: true
                volumeSize: 120
                volumeType: gp3
          credentialsSecret:
            name: aws-cloud-credentials
          iamInstanceProfile:
            id: {{ $id }}-worker-profile
          instanceType: m6i.xlarge
          kind: AWSMachineProviderConfig
          placement:
            availabilityZone: {{ $zone }}
            region: eu-west-1
          securityGroups:
            - filters:
                - name: tag:Name
                  values:
                    - {{ $id }}-node
            - filters:
                - name: tag:Name
                  values:
                    - {{ $id }}-lb
          subnet:
            filters:
              - name: tag:Name
                values:
                  - {{ $id }}-subnet-private-{{ $zone }}
          tags:
            - name: kubernetes.io/cluster/{{ $id }}
              value: owned
          userDataSecret:
            name: worker-user-data
{{- end }}
