# yaml-language-server: $schema=../handraise.schema.json
# Check it with `handraise config check`. docs/routing.md describes every key.

routes:
  # An agent cannot choose its key, so this route binds who answers. Keep such routes first.
  - match: { key: deployer }
    channel: '#releases'
    responders: [S0RELEASE, 'key:release-manager']
    replies: note
  - match: { workflow: 'payments-*', type: blocker }
    channel: C0PAYMENTS
    escalation: payments
  - match: { type: [idea, question] }
    expireAfter: 14d

escalations:
  payments:
    steps:
      - notify: S0PAYMENTS
        hours: { days: mon-fri, from: '09:00', to: '17:30', timeZone: Europe/London }
      - { after: 15m, notify: U0LEAD, dm: true }
      - { after: 45m, notify: 'pagerduty:payments' }
    repeat: 1h
    claim: 20m

pagerduty:
  payments: { routingKey: '${PAYMENTS_ROUTING_KEY}' }

quietHours: { from: '22:00', to: '07:00', timeZone: Europe/London }

templates:
  release:
    type: review
    blocking: true
    options: [Release, Wait]
    deadline: { in: 4h, fallback: Nothing is released today. }
