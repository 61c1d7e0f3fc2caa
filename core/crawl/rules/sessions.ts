// Tells by its address or its link's text what signs a person in or out.

const SIGN_IN =
  /[/.=_-](?:(?:sign|log)[_-]?(?:in|on)|sso|oauth2?|saml2?|auth|authorize|authenticate)(?:$|[/?&]|\.\w+(?:$|\?)|\.[\w.-]+\/)/i;
const SIGN_OUT =
  /(?:sign|log)[\s_-]?(?:out|off)|end[_-]?session|abmelden|d[ée]connexion|cerrar[\s_-]sesi|退出登录|ログアウト|выйти/i;
/** Links that act when they are followed, as on sites that guard them with a token. */
const ACTS =
  /[?&](?:(?:action|do|op|cmd)=(?:delete|remove|trash|unsubscribe|revoke)|(?:_wpnonce|sesskey|csrf_?token|atl_token)=)|\/(?:delete|unsubscribe)(?:$|[/?])/i;
const LONGEST_LABEL = 60;

export function isSignInAddress(url: string): boolean {
  return SIGN_IN.test(url);
}

/** Whether following this link as a signed-in person could end the session or change something. */
export function isUnsafeWhenSignedIn(url: string, text = ''): boolean {
  return SIGN_OUT.test(url) || ACTS.test(url) || (text.length <= LONGEST_LABEL && SIGN_OUT.test(text));
}
