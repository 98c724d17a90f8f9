apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: moonroom
spec:
  fleetName: moonroom
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
