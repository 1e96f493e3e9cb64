format: 1
docs: {source: "package:README.md", section: '"What are the default options?"'}
targets: [npm:sanitize-html@1.19.1, npm:sanitize-html@1.19.2]
probe: {module: sanitize-html}
claims:
  # The default is a line of a code block. Other sections have the same line as an example.
  - id: allowedIframeHostnames
    option: allowedIframeHostnames
    says: "allowedIframeHostnames: ['www.youtube.com', 'player.vimeo.com']"
    default: [www.youtube.com, player.vimeo.com]
    arms:
      - options: {allowedAttributes: {iframe: [src]}, allowedIframeHostnames: [example.org]}
        input: <iframe src="https://example.org/a"></iframe>
