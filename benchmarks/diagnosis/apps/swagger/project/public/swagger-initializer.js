function tagRequest(request) {
  request.headers['X-Client'] = 'portal';
  return request;
}

window.ui = SwaggerUIBundle({
  url: 'openapi.yaml',
  dom_id: '#swagger-ui',
  presets: [SwaggerUIBundle.presets.apis],
  plugins: [QuotaNotePlugin, TagFilterPlugin],
  deepLinking: true,
  filter: true,
  docExpansion: 'list',
  validatorUrl: null,
  requestInterceptor: tagRequest,
});
