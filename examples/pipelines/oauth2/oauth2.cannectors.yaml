# Trades a refresh token for an access token, and reads from the address that comes with it.
# The server rotates the refresh token, so the demo's second run works only because the first saved the new one.
#   $ java examples/pipelines/Demo.java oauth2
name: oauth2

input:
  type: httpPolling
  endpoint: "{{ auth.instance_url }}/accounts"
  authentication:
    type: oauth2
    credentials:
      grantType: refresh_token
      tokenUrl: ${SERVER}/token
      clientId: demo
      refreshToken: refresh-0
  statePersistence:
    storagePath: ${SCRATCH}

output: {type: file, path: "-"}
