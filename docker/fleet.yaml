apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: moonroom
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7815
          protocol: TCPUDP # one number for the page and for native clients
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 64 # the same as --max-players
        spectators:
          count: 0
          capacity: 64
      template:
        spec:
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: moonroom
              image: moonroom-server:0.1.0 # push it to a registry that the cluster can reach
              args: [--agones, --max-players, "64", --log-format, json]
              env:
                - name: POD_NAME
                  valueFrom: {fieldRef: {fieldPath: metadata.name}}
              envFrom:
                # MOONROOM_PASSWORD and MOONROOM_ADMIN_TOKEN
                - secretRef:
                    name: moonroom
                    optional: true
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {memory: 2Gi}
              volumeMounts:
                # Each room has a folder of its own, which outlives it.
                - {name: data, mountPath: /data, subPathExpr: $(POD_NAME)}
          volumes:
            - name: data
              persistentVolumeClaim: {claimName: moonroom} # storage.yaml
