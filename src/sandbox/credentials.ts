// Fixed and worthless, so that an app's settings outlive a restart of the sandbox.
export const CREDENTIALS = {
  botToken: 'xoxb-sandbox',
  appToken: 'xapp-sandbox',
  signingSecret: 'sandbox-signing-secret',
};
