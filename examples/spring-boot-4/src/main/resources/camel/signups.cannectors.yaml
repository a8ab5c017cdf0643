name: signups
input:
  type: webhook
  path: /hooks/signups
  signature: {type: hmac-sha256, secret: "${property:hook.secret}"}
  maxBodyBytes: 65536
output: {type: file, path: "-"}
