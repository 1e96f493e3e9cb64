"""One reference, in every format and style. Each page says of `retries` and `mode` what SAID does."""

SAID = [
    ("retries", "3", "How often to try again. Zero turns it off."),
    ("mode", "'fast'", "How to read the café's 菜单."),
]

PAGES = {
    "bullets.md": """\
# connect(url, options)

- `retries` (number, default: `3`): How often to try again.
  Zero turns it off.
- **mode** `string` _(default: 'fast')_ - How to read the café's 菜单.
""",
    "table.md": """\
| Option | Type | Default | Description |
| --- | --- | --- | --- |
| `retries` | `number` | `3` | How often to try again.<br>Zero turns it off. |
| [`mode`](#mode) | `'fast' \\| 'safe'` | `'fast'` | How to read the café's 菜单. |
""",
    "headings.md": """\
---
title: Connecting
---
## Options

### `retries`

Type: `number`\\
Default: `3`

How often to try *again*.

```js
connect({ retries: 9 })
```

Zero turns it off.

### mode

- **Type:** `string`
- **Default:** `'fast'`

How to read the café's 菜单.
""",
    "paragraphs.md": """\
## Settings

`retries` (number, default `3`) - How often to try again. Zero turns it off.

`mode` (string, default `'fast'`) - How to read the café's 菜单.
""",
    "definitions.md": """\
## Settings

`retries`
: How often to try again. Zero turns it off.
: Default: `3`

`mode` (default: `'fast'`)

: How to read the café's 菜单.
""",
    "html-table.md": """\
<table>
<tr><th>Parameter</th><th>Description</th><th>Default</th></tr>

<tr><td>`retries`</td><td>How often to try again. Zero turns it off.</td><td>3</td></tr>

<tr><td><code>mode</code></td><td>How to read the café's 菜单.</td><td>'fast'</td></tr>
</table>
""",
    "js-comments.md": """\
## Options

The default options are:

```js
connect({
  // How often to try again.
  // Zero turns it off.
  retries: 3,
  mode: 'fast', /* How to read the café's 菜单. */
})
```
""",
    "yaml-comments.md": """\
## Configuration

```yaml
# How often to try again. Zero turns it off.
# default: 3
retries: 9

# How to read the café's 菜单.
# default: 'fast'
# mode: safe
```
""",
    "attributes.mdx": """\
<Tabs>
    <Tab title="Python">
        <ParamField path="retries" type="int" default={3}>
            How often to try again.
            <ul><li>Zero turns it off.</li></ul>
        </ParamField>
        <ParamField
          path="mode"
          default="'fast'"
        >How to read the café's 菜单.</ParamField>
    </Tab>
</Tabs>
""",
    "arrays.mdx": """\
<PropsTable
  rows={[
    { name: 'retries', type: 'number (default: 3)', description: 'How often to try again. ' +
      'Zero turns it `off`.' },

    { name: "mode", defaultValue: "'fast'", description: <>How to <b>read</b> the café's 菜单.</> },
  ]}
/>
""",
    "exported.mdx": """\
export const types = {
  retries: { description: "How often to try again. Zero turns it off.", type: "number", default: 3 },

  mode: { description: "How to read the café's 菜单.", default: "'fast'" },
};

<TypeTable type={types} />
""",
    "minified.html": "<nav><ul><li><code>home</code> (string) - Not this.</ul></nav><main><h2 id=o>Options"
    '<a href="#o">¶</a></h2><table><thead><tr><th>Name<th>Description<th>Default<tbody>'
    "<tr><td><code>retries</code><td><p>How often to try again.<p>Zero turns it off.<td><code>3</code>"
    "<tr><td>mode<td>How to read the caf&eacute;&#39;s 菜单.<td><code>'fast'</code></table></main>",
    "fields.html": """\
<dl class="py function"><dt id="net.connect">net.connect(retries, mode)</dt><dd>
<dl class="field-list"><dt>Parameters<span>:</span></dt><dd><dl>
<dt><strong>retries</strong><span class="classifier">int, default=3</span></dt>
<dd><p>How often to try again. Zero turns it off.</p></dd>
<dt><strong>mode</strong><span class="classifier">str, default='fast'</span></dt>
<dd><p>How to read the café's 菜单.</p></dd></dl></dd>
<dt>Returns</dt><dd><ul><li><strong>socket</strong> (<em>Socket</em>) – The connection.</li></ul></dd></dl>
</dd></dl>
""",
    "members.html": """\
<h1>Interface ConnectOptions</h1><h2>Properties</h2>
<section><h3><code class="tag">Optional</code><span>retries</span></h3>
<div><span>retries</span><span>?:</span> <span>number</span></div>
<p>How often to try again. Zero turns it off.</p><h4>Default</h4><pre><code>3</code>
<button>Copy</button></pre></section>
<section><h3>mode</h3><div>mode: string = 'fast'</div><p>How to read the café's 菜单.</p></section>
""",
    "highlighted.html": '<h2>Options</h2><p>These are the defaults:</p><pre data-language="js"><code>'
    '<div class="ec-line"><div class="code"><span>{</span></div></div>'
    '<div class="ec-line"><div class="code"><span>retries</span>: 3, '
    "<span>// How often to try again. Zero turns it off.</span></div></div>"
    "<span class=line>mode: 'fast', // How to read the café's 菜单.</span>\n<span class=line>}</span></pre>",
    "sections.rst": """\
Settings
========

``retries``
-----------

How often to try :ref:`again <retrying>`. Zero turns it off.

Default: ``3``

.. versionadded:: 2.0
   It used to be fixed.

.. confval:: mode
   :default: ``'fast'``

   How to read the café's 菜单.
""",
    "fields.rst": """\
.. py:function:: connect(retries, mode)

   :param int retries: How often to try again.
      Zero turns it off.

      Default: 3
   :param mode: How to read the café's 菜单.
   :type mode: str, default 'fast'
   :returns: The socket.
""",
    "table.rst": """\
.. list-table::
   :header-rows: 1

   * - Option
     - Default
     - Description
   * - ``retries``
     - ``3``
     - How often to try again. Zero turns it off.
   * - ``mode``
     - ``'fast'``
     - How to read the café's 菜单.
""",
    "index.d.ts": """\
export interface Options {
    /**
     * How often to try {@link Retry | again}. Zero turns it off.
     * @default 3
     */
    readonly retries?: number;
    /** How to read the café's 菜单. @defaultValue `'fast'` */
    mode?: 'fast' | 'safe';
}
export interface Socket {
    /** Whether it is open. */
    open: boolean;
}
export function connect(options?: Options): Socket;
""",
    "jsdoc.js": """\
/**
 * @param {number} [retries=3] - How often to try again.
 * Zero turns it off.
 * @param {string} [mode='fast'] How to read the café's 菜单.
 * @returns {Socket} The socket.
 */
export function connect(retries, mode) {}
""",
    "google.py": '''\
def connect[T](retries, mode):
    """Connects.
    Args:
        retries (int, default 3): How often to try again.
            Zero turns it off.
        mode (str,
            default 'fast'): How to read the café's 菜单.

    Returns:
        socket (Socket): The connection.
    """
''',
    "numpy.py": '''\
class Client:
    """
    Parameters
    ----------
    retries : int, optional (default=3)
        How often to try again. Zero turns it off.
    mode : {'fast', 'safe'}, default 'fast'
        How to read the café's 菜单.

    Returns
    -------
    socket : Socket
        The connection.
    """
''',
    "sphinx.py": '''\
raise SystemExit("never imported")
def connect(retries, mode):
    """:param retries: How often to try again. Zero turns it off.
    :type retries: int, default: 3
    :param mode: How to read the café's 菜单.

        Default: 'fast'
    :raises OSError: If it cannot.
    """
''',
}
