# Where the fleet's rooms leave their recordings and results.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: moonroom
spec:
  accessModes: [ReadWriteMany] # name a storageClassName that offers this, if the default does not
  resources:
    requests:
      storage: 20Gi
