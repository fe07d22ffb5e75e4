apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.messaging.example.org
spec:
  group: messaging.example.org
  names: { kind: Queue, plural: queues }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                partitions: { type: integer, minimum: 1, default: 1 }
                retentionSeconds: { type: integer, minimum: 60 }
                deadLetterQueue: { type: string }
