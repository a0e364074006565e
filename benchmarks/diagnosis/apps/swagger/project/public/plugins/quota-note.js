// Shows the sandbox quota from the document's x-quota under the introduction.
function QuotaNotePlugin() {
  return {
    wrapComponents: {
      info: (Original, { React }) => (props) => {
        const h = React.createElement;
        const quota = props.info.get('x-quota');
        return h(
          'div',
          null,
          h(Original, props),
          h('p', { className: 'quota-note' }, `Sandbox quota: ${quota.get('requests')} requests per ${quota.get('per')}`),
        );
      },
    },
  };
}
