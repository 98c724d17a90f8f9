# Takes a ready room and prints the link to its page; sdk-invite has its invite:
#   kubectl create -f docker/allocation.yaml \
#     -o jsonpath='{.status.metadata.annotations.agones\.dev/sdk-web}'
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: moonroom
      gameServerState: Ready
