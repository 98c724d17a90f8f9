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
          protocol: UDP
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 64 # the same as --max-players
      template:
        spec:
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
          containers:
            - name: moonroom
              image: moonroom-server:0.1.0 # push it to a registry that the cluster can reach
              args: [--agones, --max-players, "64", --log-format, json]
              envFrom:
                # MOONROOM_PASSWORD and MOONROOM_ADMIN_TOKEN
                - secretRef:
                    name: moonroom
                    optional: true
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {memory: 2Gi}
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              emptyDir: {}
