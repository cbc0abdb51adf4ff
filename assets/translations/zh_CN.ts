<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>AddressForm</name>
    <message>
        <source>Kind of server</source>
        <translation>服务器类型</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>db.example.com, or paste a URL</source>
        <translation>db.example.com，或粘贴 URL</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>TLS, with the certificate verified</source>
        <translation>TLS，验证证书</translation>
    </message>
    <message>
        <source>TLS, with any certificate</source>
        <translation>TLS，不验证证书</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Encryption</source>
        <translation>加密</translation>
    </message>
    <message>
        <source>Certificate of its authority</source>
        <translation>颁发机构的证书</translation>
    </message>
    <message>
        <source>Those that this computer trusts</source>
        <translation>本机信任的证书</translation>
    </message>
    <message>
        <source>Limit in seconds</source>
        <translation>时限（秒）</translation>
    </message>
    <message>
        <source>Choose a certificate file</source>
        <translation>选择证书文件</translation>
    </message>
    <message>
        <source>Service name</source>
        <translation>服务名</translation>
    </message>
    <message>
        <source>Catalog</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Anyone on the network between could pose as this server.</source>
        <translation>途经网络上的任何人都可能冒充这台服务器。</translation>
    </message>
    <message>
        <source>Anyone on the network between could read the queries and the results.</source>
        <translation>途经网络上的任何人都可能看到查询和结果。</translation>
    </message>
</context>
<context>
    <name>AnswerRows</name>
    <message>
        <source>The first {:,} rows. An export has them all.</source>
        <translation>前 {:,} 行。导出的文件包含全部行。</translation>
    </message>
</context>
<context>
    <name>ApprovalDialog</name>
    <message>
        <source>Send this?</source>
        <translation>要发送吗？</translation>
    </message>
    <message>
        <source>What would be sent</source>
        <translation>将要发送的内容</translation>
    </message>
    <message>
        <source>Don&apos;t send</source>
        <translation>不发送</translation>
    </message>
    <message>
        <source>This is the whole request. Nothing else leaves this computer, and you are asked each time.</source>
        <translation>这就是请求的全部内容。其他内容不会离开本机，每次发送前都会询问你。</translation>
    </message>
    <message>
        <source>Send this to {}?</source>
        <translation>要发送到 {} 吗？</translation>
    </message>
    <message>
        <source>The first line, decoded: {}</source>
        <translation>第一行解码后：{}</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
</context>
<context>
    <name>Arrivals</name>
    <message>
        <source>Read {name}: {size}</source>
        <translation>已读取 {name}：{size}</translation>
    </message>
    <message>
        <source>Check how it was read</source>
        <translation>查看读取方式</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>…and {:,} more.</source>
        <translation>……另有 {:,} 条。</translation>
    </message>
</context>
<context>
    <name>BigGrid</name>
    <message>
        <source>The clipboard takes up to {:,} cells. Use Export for more.</source>
        <translation>最多可复制 {:,} 个单元格，更多请使用“导出”。</translation>
    </message>
    <message>
        <source>Copied: {}</source>
        <translation>已复制 {}</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy with column names</source>
        <translation>连同列名复制</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>{} is {}</source>
        <translation>{} 为 {}</translation>
    </message>
    <message>
        <source>{} is not {}</source>
        <translation>{} 不为 {}</translation>
    </message>
    <message>
        <source>Only rows where {}</source>
        <translation>只看 {} 的行</translation>
    </message>
    <message>
        <source>Sort ascending</source>
        <translation>升序排列</translation>
    </message>
    <message>
        <source>Sort descending</source>
        <translation>降序排列</translation>
    </message>
    <message>
        <source>Back to the original order</source>
        <translation>恢复原始顺序</translation>
    </message>
</context>
<context>
    <name>Board</name>
    <message>
        <source>Moved to place {} of {}</source>
        <translation>已移到第 {} 位，共 {} 位</translation>
    </message>
</context>
<context>
    <name>Bridge</name>
    <message>
        <source>Something went wrong inside Tallyroom. Try again; if it repeats, report the details.</source>
        <translation>Tallyroom 内部出错。请重试；如果再次出现，请反馈详细信息。</translation>
    </message>
</context>
<context>
    <name>Browser</name>
    <message>
        <source>Search these rows</source>
        <translation>在这些行中搜索</translation>
    </message>
    <message>
        <source>Reading rows</source>
        <translation>正在读取行</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>The first {:,} of {:,} rows</source>
        <translation>前 {:,} 行，共 {:,} 行</translation>
    </message>
    <message>
        <source>{:,} of {:,} rows</source>
        <translation>{:,} 行，共 {:,} 行</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
</context>
<context>
    <name>Card</name>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>A proposed change</source>
        <translation>建议的修改</translation>
    </message>
    <message>
        <source>Not sure. Check that this is what you meant.</source>
        <translation>不太确定，请核对这是否是你的意思。</translation>
    </message>
    <message>
        <source>Not sure. Check the passages.</source>
        <translation>不太确定，请核对原文。</translation>
    </message>
    <message>
        <source>Not from your data. The model&apos;s own words may be wrong.</source>
        <translation>并非来自你的数据，模型自己的说法可能有误。</translation>
    </message>
    <message>
        <source>One thing first</source>
        <translation>先确认一下</translation>
    </message>
    <message>
        <source>Your data can&apos;t answer this</source>
        <translation>你的数据无法回答这个问题</translation>
    </message>
    <message>
        <source>No answer</source>
        <translation>未能回答</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Or did you mean</source>
        <translation>你是不是想问</translation>
    </message>
    <message>
        <source>Make a table from documents…</source>
        <translation>从文档生成表格…</translation>
    </message>
    <message>
        <source>Explain a word in the glossary</source>
        <translation>在术语表中解释一个词</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>Step {}: {}</source>
        <translation>第 {} 步：{}</translation>
    </message>
</context>
<context>
    <name>Cells</name>
    <message>
        <source>1 row</source>
        <translation>1 行</translation>
    </message>
    <message>
        <source>{:,} rows</source>
        <translation>{:,} 行</translation>
    </message>
</context>
<context>
    <name>ChangesPage</name>
    <message>
        <source>The change is undone</source>
        <translation>已撤销修改</translation>
    </message>
    <message>
        <source>Undoing the change</source>
        <translation>正在撤销修改</translation>
    </message>
    <message>
        <source>These are made to Tallyroom&apos;s copy, and again after each refresh.</source>
        <translation>这些修改只作用于 Tallyroom 的副本，每次刷新后会重新应用。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
</context>
<context>
    <name>ChartView</name>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation>图表选项</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Show as</source>
        <translation>显示为</translation>
    </message>
    <message>
        <source>Copy image</source>
        <translation>复制图片</translation>
    </message>
    <message>
        <source>Save as PNG…</source>
        <translation>另存为 PNG…</translation>
    </message>
    <message>
        <source>PNG image</source>
        <translation>PNG 图片</translation>
    </message>
    <message>
        <source>Save as SVG…</source>
        <translation>另存为 SVG…</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>Zoom in (or drag across the chart)</source>
        <translation>放大（或在图上拖动）</translation>
    </message>
    <message>
        <source>{name} could not be saved: {cause}. Choose another folder.</source>
        <translation>无法保存 {name}：{cause}。请选择其他文件夹。</translation>
    </message>
    <message>
        <source>Bars</source>
        <translation>柱状图</translation>
    </message>
    <message>
        <source>Horizontal bars</source>
        <translation>条形图</translation>
    </message>
    <message>
        <source>Stacked bars</source>
        <translation>堆积柱状图</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>面积图</translation>
    </message>
    <message>
        <source>Pie</source>
        <translation>饼图</translation>
    </message>
    <message>
        <source>Scatter</source>
        <translation>散点图</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Box plot</source>
        <translation>箱线图</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Forecast</source>
        <translation>预测图</translation>
    </message>
    <message>
        <source>Large figure</source>
        <translation>大号数字</translation>
    </message>
</context>
<context>
    <name>Chips</name>
    <message>
        <source>Another period…</source>
        <translation>其他时间段…</translation>
    </message>
    <message>
        <source>Another value…</source>
        <translation>其他值…</translation>
    </message>
    <message>
        <source>Remove this filter</source>
        <translation>移除此条件</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Remove the filter {}</source>
        <translation>移除筛选条件 {}</translation>
    </message>
</context>
<context>
    <name>Citations</name>
    <message>
        <source>Show all {} passages</source>
        <translation>显示全部 {} 段原文</translation>
    </message>
    <message>
        <source>page {}</source>
        <translation>第 {} 页</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open {}</source>
        <translation>打开 {}</translation>
    </message>
</context>
<context>
    <name>ColumnPanel</name>
    <message>
        <source>{} is {}</source>
        <translation>{} 为 {}</translation>
    </message>
    <message>
        <source>Only rows where {}</source>
        <translation>只看 {} 的行</translation>
    </message>
    <message>
        <source>What it holds</source>
        <translation>这一列的内容</translation>
    </message>
    <message>
        <source>With commas between them</source>
        <translation>用逗号分隔</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Other names</source>
        <translation>别名</translation>
    </message>
    <message>
        <source>An amount</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>A category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>A date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>An identifier</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Free text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Empty cells</source>
        <translation>空单元格</translation>
    </message>
    <message>
        <source>Different values</source>
        <translation>不同的值</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>These are estimates from a sample.</source>
        <translation>以上是根据样本得出的估计值。</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Automatic ({})</source>
        <translation>自动（{}）</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读法</translation>
    </message>
    <message>
        <source>Read as</source>
        <translation>读作</translation>
    </message>
    <message>
        <source>Hide from the model</source>
        <translation>对模型隐藏</translation>
    </message>
</context>
<context>
    <name>Columns</name>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>What it holds</source>
        <translation>这一列的内容</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Choices, separated by ;</source>
        <translation>选项，用分号分隔</translation>
    </message>
    <message>
        <source>Add a column</source>
        <translation>添加一列</translation>
    </message>
</context>
<context>
    <name>Completions</name>
    <message>
        <source>Completions</source>
        <translation>补全建议</translation>
    </message>
</context>
<context>
    <name>Composer</name>
    <message>
        <source>Add data</source>
        <translation>添加数据</translation>
    </message>
    <message>
        <source>Sources to ask</source>
        <translation>提问范围</translation>
    </message>
    <message>
        <source>Choose which sources the question is about</source>
        <translation>选择问题针对哪些数据源</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>{} sources</source>
        <translation>{} 个数据源</translation>
    </message>
    <message>
        <source>All data</source>
        <translation>全部数据</translation>
    </message>
</context>
<context>
    <name>Confirm</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>ConnectionDialog</name>
    <message>
        <source>Database server</source>
        <translation>数据库服务器</translation>
    </message>
    <message>
        <source>Press Test to try the connection and choose among its schemas and tables.</source>
        <translation>点击“测试”尝试连接，然后选择模式和表。</translation>
    </message>
    <message>
        <source>No tables yet</source>
        <translation>还没有表</translation>
    </message>
    <message>
        <source>Copy the rows into the workspace</source>
        <translation>把数据复制到工作区</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>The data stays on the server, which does the work and sends back results. Nothing is written.</source>
        <translation>数据留在服务器上，由服务器计算并返回结果，不会写入任何内容。</translation>
    </message>
    <message>
        <source>Connect to a database server</source>
        <translation>连接数据库服务器</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>The password is kept in this computer&apos;s keyring.</source>
        <translation>密码保存在本机的密钥环中。</translation>
    </message>
    <message>
        <source>This computer has no keyring, so the password is asked for after each start.</source>
        <translation>本机没有密钥环，每次启动后都需要输入密码。</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Connected to {}</source>
        <translation>已连接到 {}</translation>
    </message>
    <message>
        <source>Choose at least one table.</source>
        <translation>请至少选择一张表。</translation>
    </message>
</context>
<context>
    <name>ConversationActions</name>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Export the conversation…</source>
        <translation>导出对话…</translation>
    </message>
    <message>
        <source>Delete this conversation…</source>
        <translation>删除此对话…</translation>
    </message>
    <message>
        <source>Rename the conversation</source>
        <translation>重命名对话</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>This conversation has no answers yet</source>
        <translation>此对话还没有回答</translation>
    </message>
    <message>
        <source>The questions and answers of “{}” are deleted. Your data and saved examples stay.</source>
        <translation>将删除“{}”中的问题和回答。数据和已保存的示例会保留。</translation>
    </message>
    <message>
        <source>Delete this conversation?</source>
        <translation>删除此对话？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>ConversationPage</name>
    <message>
        <source>Actions for this conversation</source>
        <translation>对话操作</translation>
    </message>
    <message>
        <source>An answer is on its way. Wait for it, or stop it first.</source>
        <translation>正在生成回答，请稍候或先停止。</translation>
    </message>
    <message>
        <source>An answer has arrived in another conversation</source>
        <translation>另一个对话中有了新回答</translation>
    </message>
</context>
<context>
    <name>CopyDialog</name>
    <message>
        <source>Copy into the workspace</source>
        <translation>复制到工作区</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Ask the server again</source>
        <translation>改回查询服务器</translation>
    </message>
    <message>
        <source>A copy works without the server, and can be joined with your spreadsheets. Its answers say when it was made.</source>
        <translation>副本无需服务器即可使用，还能与你的表格关联。回答中会注明复制的时间。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>copied {}</source>
        <translation>复制于 {}</translation>
    </message>
    <message>
        <source>live, about {:,} rows</source>
        <translation>实时，约 {:,} 行</translation>
    </message>
    <message>
        <source>live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Copying…</source>
        <translation>正在复制…</translation>
    </message>
    <message>
        <source>Copied into the workspace</source>
        <translation>已复制到工作区</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Questions go to the server again</source>
        <translation>已改回查询服务器</translation>
    </message>
</context>
<context>
    <name>DashboardPage</name>
    <message>
        <source>Dashboards</source>
        <translation>看板</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Options for this dashboard</source>
        <translation>看板选项</translation>
    </message>
    <message>
        <source>Ask a question, then click the pin under its answer. Pinned answers can be refreshed at any time.</source>
        <translation>提问后点击回答下方的图钉。固定的回答可以随时刷新。</translation>
    </message>
    <message>
        <source>Nothing is pinned here yet</source>
        <translation>这里还没有固定任何回答</translation>
    </message>
    <message>
        <source>Refreshing the dashboard</source>
        <translation>正在刷新看板</translation>
    </message>
    <message>
        <source>Answers that you keep an eye on</source>
        <translation>你持续关注的回答</translation>
    </message>
    <message>
        <source>Refreshed at {}</source>
        <translation>刷新于 {}</translation>
    </message>
    <message>
        <source>, except for {}</source>
        <translation>，其中 {} 项未能刷新</translation>
    </message>
    <message>
        <source>Results from {}. Drag a card to move it.</source>
        <translation>{} 的结果。拖动卡片可调整位置。</translation>
    </message>
    <message>
        <source>New dashboard…</source>
        <translation>新建看板…</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Delete this dashboard…</source>
        <translation>删除此看板…</translation>
    </message>
    <message>
        <source>New dashboard</source>
        <translation>新建看板</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>Rename the dashboard</source>
        <translation>重命名看板</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Delete “{}”?</source>
        <translation>删除“{}”？</translation>
    </message>
    <message>
        <source>Its pins go with it. Your data and conversations stay.</source>
        <translation>其中固定的回答会一并删除。数据和对话会保留。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Remove this from the dashboard?</source>
        <translation>从看板中移除？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>DataPage</name>
    <message>
        <source>Add data</source>
        <translation>添加数据</translation>
    </message>
    <message>
        <source>Drop spreadsheets, databases, documents or a folder anywhere in this window.</source>
        <translation>把表格、数据库、文档或文件夹拖到窗口的任意位置。</translation>
    </message>
    <message>
        <source>No data yet</source>
        <translation>还没有数据</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Tallyroom works on its own copy. Your files are never changed.</source>
        <translation>Tallyroom 只使用自己的副本，不会改动你的文件。</translation>
    </message>
    <message>
        <source>Actions for {}</source>
        <translation>{} 的操作</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open {}</source>
        <translation>打开 {}</translation>
    </message>
    <message>
        <source>The file has changed</source>
        <translation>文件已更改</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>All {:,} notes</source>
        <translation>全部 {:,} 条说明</translation>
    </message>
</context>
<context>
    <name>Details</name>
    <message>
        <source>Details</source>
        <translation>详细信息</translation>
    </message>
    <message>
        <source>Show details</source>
        <translation>显示详细信息</translation>
    </message>
    <message>
        <source>Hide details</source>
        <translation>隐藏详细信息</translation>
    </message>
</context>
<context>
    <name>DocumentsPage</name>
    <message>
        <source>Find by title or file name</source>
        <translation>按标题或文件名查找</translation>
    </message>
    <message>
        <source>Make a table from documents…</source>
        <translation>从文档生成表格…</translation>
    </message>
    <message>
        <source>Double-click a document, or press Enter on it, to read it.</source>
        <translation>双击文档或按回车键即可阅读。</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页数</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
</context>
<context>
    <name>Doubts</name>
    <message>
        <source>A question about {}</source>
        <translation>关于 {} 的一个问题</translation>
    </message>
    <message>
        <source>{heading} (1 of {count})</source>
        <translation>{heading}（第 1 个，共 {count} 个）</translation>
    </message>
</context>
<context>
    <name>Draft</name>
    <message>
        <source>Not from your data. Still writing.</source>
        <translation>并非来自你的数据，仍在生成。</translation>
    </message>
    <message>
        <source>Still reading these passages</source>
        <translation>仍在阅读这些段落</translation>
    </message>
    <message>
        <source>A first reading, still being checked</source>
        <translation>初步理解，仍在核对</translation>
    </message>
    <message>
        <source>In progress</source>
        <translation>进行中</translation>
    </message>
</context>
<context>
    <name>Engine</name>
    <message>
        <source>Changing the data</source>
        <translation>正在修改数据</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>正在核对</translation>
    </message>
    <message>
        <source>Checking the download</source>
        <translation>正在校验下载的文件</translation>
    </message>
    <message>
        <source>Choosing a tool</source>
        <translation>正在选择工具</translation>
    </message>
    <message>
        <source>Choosing the arguments</source>
        <translation>正在确定参数</translation>
    </message>
    <message>
        <source>Compressing the model</source>
        <translation>正在压缩模型</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>正在计算</translation>
    </message>
    <message>
        <source>The request has {} characters; the limit is {}.</source>
        <translation>请求有 {} 个字符，上限为 {}。</translation>
    </message>
    <message>
        <source>Nothing was sent to {}, since the request was not approved.</source>
        <translation>请求未获批准，没有向 {} 发送任何内容。</translation>
    </message>
    <message>
        <source>The tool&apos;s address must start with http:// or https://.</source>
        <translation>工具的地址必须以 http:// 或 https:// 开头。</translation>
    </message>
    <message>
        <source>The tool&apos;s address can&apos;t hold a user name or password. Send them in a header.</source>
        <translation>工具的地址中不能包含用户名或密码，请放在请求头中发送。</translation>
    </message>
    <message>
        <source>{} did not answer. Check the address in the tool&apos;s settings.</source>
        <translation>{} 没有响应。请检查工具设置中的地址。</translation>
    </message>
    <message>
        <source>The tool&apos;s request is not valid: {}</source>
        <translation>工具的请求无效：{}</translation>
    </message>
    <message>
        <source>The server points to {}, which was not followed. If you trust that address, put it in the tool&apos;s settings.</source>
        <translation>服务器要求跳转到 {}，未予跳转。如果信任该地址，请把它填入工具设置。</translation>
    </message>
    <message>
        <source>The server&apos;s reply is larger than the limit of {} MB.</source>
        <translation>服务器的响应超过了 {} MB 的上限。</translation>
    </message>
    <message>
        <source>The parameter {} of {} needs a type: str, int, float, bool, date, a Literal, a column type, or a list of one of them.</source>
        <translation>{1} 的参数 {0} 需要标注类型：str、int、float、bool、date、Literal、列类型，或其中一种的列表。</translation>
    </message>
    <message>
        <source>Only an answer that has a question, a query and a result can be approved.</source>
        <translation>只有带问题、查询和结果的回答才能标为正确。</translation>
    </message>
    <message>
        <source>There is no data to ask about yet. Add a spreadsheet, a database or documents first.</source>
        <translation>还没有可供提问的数据。请先添加表格、数据库或文档。</translation>
    </message>
    <message>
        <source>The question is empty.</source>
        <translation>问题是空的。</translation>
    </message>
    <message>
        <source>The question has {} characters; the limit is {}.</source>
        <translation>问题有 {} 个字符，上限为 {}。</translation>
    </message>
    <message>
        <source>Tallyroom ran into a fault of its own ({}), so there is no answer.</source>
        <translation>Tallyroom 自身出了故障（{}），因此没有得到回答。</translation>
    </message>
    <message>
        <source>{}: {} A download of {} from huggingface.co ({}), under the {} licence. None of your data is sent.</source>
        <translation>{0}：{1:words}需从 huggingface.co（{3}）下载 {2}，许可证为 {4}。不会发送你的任何数据。</translation>
    </message>
    <message>
        <source>for tests only; its answers are mostly wrong.</source>
        <translation>仅供测试，回答大多是错的。</translation>
    </message>
    <message>
        <source>This model&apos;s chat template can&apos;t be used. Choose another model.</source>
        <translation>无法使用这个模型的对话模板。请换一个模型。</translation>
    </message>
    <message>
        <source>{} is damaged or incomplete. Fetch it again.</source>
        <translation>{} 已损坏或不完整。请重新获取。</translation>
    </message>
    <message>
        <source>{} is damaged. Fetch it again.</source>
        <translation>{} 已损坏。请重新获取。</translation>
    </message>
    <message>
        <source>The checkpoint in {} lacks {}.</source>
        <translation>{} 中的模型权重缺少 {}。</translation>
    </message>
    <message>
        <source>{} holds {} weights. Only BF16, F16 and F32 can be imported.</source>
        <translation>{} 中是 {} 权重。只能导入 BF16、F16 和 F32。</translation>
    </message>
    <message>
        <source>This checkpoint&apos;s tokenizer can&apos;t be imported. Choose a GGUF file of the model.</source>
        <translation>无法导入这份模型权重的分词器。请改用该模型的 GGUF 文件。</translation>
    </message>
    <message>
        <source>This checkpoint has no chat template. Choose the model&apos;s instruct or chat version.</source>
        <translation>这份模型权重没有对话模板。请选择该模型的 instruct 或 chat 版本。</translation>
    </message>
    <message>
        <source>{} You can also choose {}a GGUF file or an Ollama model.</source>
        <translation>{0:words}也可以选择 {1}GGUF 文件或 Ollama 模型。</translation>
    </message>
    <message>
        <source>{} is not a GGUF model file.</source>
        <translation>{} 不是 GGUF 模型文件。</translation>
    </message>
    <message>
        <source>{} was not downloaded, so there is no model to ask. Agree to the download (--yes), or choose a GGUF file or an Ollama model.</source>
        <translation>{} 没有下载，因此没有可用的模型。请同意下载（--yes），或选择 GGUF 文件或 Ollama 模型。</translation>
    </message>
    <message>
        <source>{} is not downloaded yet. Choose it in the window, or ask with --yes.</source>
        <translation>{} 尚未下载。请在窗口中选择它，或在提问时加上 --yes。</translation>
    </message>
    <message>
        <source>There is no model &quot;{}&quot;. Give {}, the path of a GGUF file, or ollama:NAME.</source>
        <translation>没有名为“{}”的模型。请指定 {}、GGUF 文件的路径或 ollama:名称。</translation>
    </message>
    <message>
        <source>Only Llama-architecture checkpoints can be imported, and this one is &quot;{}&quot;. Choose a GGUF file of the model.</source>
        <translation>只能导入 Llama 架构的模型权重，而这份是“{}”。请改用该模型的 GGUF 文件。</translation>
    </message>
    <message>
        <source>Converting the model</source>
        <translation>正在转换模型</translation>
    </message>
    <message>
        <source>The checkpoint in {} is not laid out as a Llama model is.</source>
        <translation>{} 中的模型权重不符合 Llama 模型的结构。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; position scaling can&apos;t be imported. Choose a GGUF file of the model.</source>
        <translation>无法导入“{}”位置缩放。请改用该模型的 GGUF 文件。</translation>
    </message>
    <message>
        <source>The download of {} was damaged on the way and has been deleted. Try again.</source>
        <translation>{} 在下载途中损坏，已删除。请重试。</translation>
    </message>
    <message>
        <source>Can&apos;t download {}: the hub states no checksum to verify it against.</source>
        <translation>无法下载 {}：模型站点没有提供可供核对的校验值。</translation>
    </message>
    <message>
        <source>Can&apos;t download {}: the server answered {}.</source>
        <translation>无法下载 {}：服务器返回了 {}。</translation>
    </message>
    <message>
        <source>Can&apos;t download {}: the connection failed. What has arrived is kept for the next try.</source>
        <translation>无法下载 {}：连接失败。已下载的部分会保留，下次可以继续。</translation>
    </message>
    <message>
        <source>Can&apos;t download {}: the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY can&apos;t be used. Give an http:// or socks5:// proxy there, or none.</source>
        <translation>无法下载 {}：ALL_PROXY、HTTPS_PROXY 或 HTTP_PROXY 中的代理无法使用。请改为 http:// 或 socks5:// 代理，或不设代理。</translation>
    </message>
    <message>
        <source>The search model stopped, perhaps for lack of memory.</source>
        <translation>文档检索模型已停止，可能是内存不足。</translation>
    </message>
    <message>
        <source>Can&apos;t load the search model: its files are damaged or incomplete.</source>
        <translation>无法加载文档检索模型：文件已损坏或不完整。</translation>
    </message>
    <message>
        <source>{} holds no safetensors checkpoint. Choose a folder with one, or a GGUF file.</source>
        <translation>{} 中没有 safetensors 模型权重。请选择包含权重的文件夹，或选择 GGUF 文件。</translation>
    </message>
    <message>
        <source>{} holds no search model. Choose a sentence-transformers folder, which has modules.json and model.safetensors.</source>
        <translation>{} 中没有文档检索模型。请选择 sentence-transformers 文件夹，其中应有 modules.json 和 model.safetensors。</translation>
    </message>
    <message>
        <source>Getting this model takes {} of disk, and {} has {} free. Make room, or set TALLYROOM_HOME to a folder on another disk.</source>
        <translation>获取这个模型需要 {} 磁盘空间，而 {} 只剩 {}。请腾出空间，或把 TALLYROOM_HOME 设为其他磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>Can&apos;t put the model in {}: {}.</source>
        <translation>无法把模型放入 {0}：{1:words}。</translation>
    </message>
    <message>
        <source>Copying the model</source>
        <translation>正在复制模型</translation>
    </message>
    <message>
        <source>Waiting for another Tallyroom that is fetching this model</source>
        <translation>另一个 Tallyroom 正在获取这个模型，请稍候</translation>
    </message>
    <message>
        <source>The question and what goes with it need {} tokens, and {} has room for {}.</source>
        <translation>问题及其附带内容需要 {} 个词元，而 {} 只能容纳 {} 个。</translation>
    </message>
    <message>
        <source>Can&apos;t run {}. {}</source>
        <translation>无法运行 {0}。{1:words}</translation>
    </message>
    <message>
        <source>The model file {} is missing. Choose a model again.</source>
        <translation>找不到模型文件 {}。请重新选择模型。</translation>
    </message>
    <message>
        <source>The model stopped unexpectedly, perhaps for lack of memory. Ask again, and it is started afresh.</source>
        <translation>模型意外停止，可能是内存不足。再问一次，它会重新启动。</translation>
    </message>
    <message>
        <source>Can&apos;t load {}. Its file may be damaged, or there may be too little memory for it.</source>
        <translation>无法加载 {}。文件可能已损坏，或者内存不够。</translation>
    </message>
    <message>
        <source>This copy of Tallyroom was compiled for a newer processor than this computer&apos;s. Use a model in Ollama, or install Tallyroom from its source on this computer.</source>
        <translation>这份 Tallyroom 是为更新的处理器编译的。请使用 Ollama 中的模型，或在这台电脑上从源代码安装 Tallyroom。</translation>
    </message>
    <message>
        <source>The file is damaged, is not a GGUF model, or is of a kind that llama.cpp can&apos;t run. Delete {} and get it again, or choose another model.</source>
        <translation>文件已损坏、不是 GGUF 模型，或是 llama.cpp 无法运行的类型。请删除 {} 后重新获取，或换一个模型。</translation>
    </message>
    <message>
        <source>The file has no chat template. Choose an instruct or chat model.</source>
        <translation>该文件没有对话模板。请选择 instruct 或 chat 模型。</translation>
    </message>
    <message>
        <source>There is not enough memory for it. Close other programs, or choose a smaller model.</source>
        <translation>内存不足。请关闭其他程序，或选择较小的模型。</translation>
    </message>
    <message>
        <source>It could not go on with its reply.</source>
        <translation>它无法继续生成回复。</translation>
    </message>
    <message>
        <source>Its weights give no proper numbers, so the file is damaged. Download or copy it again.</source>
        <translation>它的权重算不出正常的数值，说明文件已损坏。请重新下载或复制。</translation>
    </message>
    <message>
        <source>The model could not be compressed. Check that the disk has room.</source>
        <translation>无法压缩模型。请确认磁盘还有空间。</translation>
    </message>
    <message>
        <source>The model&apos;s reply can&apos;t be held to the form that was asked for.</source>
        <translation>无法让模型按要求的格式回复。</translation>
    </message>
    <message>
        <source>Ollama broke off in the middle of its reply. Check that it is running, and ask again.</source>
        <translation>Ollama 在回复途中中断了。请确认它仍在运行，然后再问一次。</translation>
    </message>
    <message>
        <source>Name the model after &quot;ollama:&quot;, as &quot;ollama list&quot; shows it.</source>
        <translation>请在“ollama:”后面写上模型名称，与“ollama list”显示的一致。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; runs in a cloud, so your data would leave this computer. Choose a local model.</source>
        <translation>“{}”在云端运行，你的数据会离开这台电脑。请选择本地模型。</translation>
    </message>
    <message>
        <source>Ollama could not answer: {}</source>
        <translation>Ollama 无法回答：{}</translation>
    </message>
    <message>
        <source>Tallyroom only uses an Ollama on this computer, and &quot;{}&quot; is no such address. Set OLLAMA_HOST to one like 127.0.0.1:{}.</source>
        <translation>Tallyroom 只使用这台电脑上的 Ollama，而“{}”不是本机地址。请把 OLLAMA_HOST 设为类似 127.0.0.1:{} 的地址。</translation>
    </message>
    <message>
        <source>The question and what goes with it are too long for {}.</source>
        <translation>问题及其附带内容对 {} 来说太长了。</translation>
    </message>
    <message>
        <source>Ollama has no model &quot;{}&quot; on this computer. Get it with &quot;ollama pull {}&quot;.</source>
        <translation>这台电脑上的 Ollama 没有模型“{}”。请用“ollama pull {}”获取。</translation>
    </message>
    <message>
        <source>Ollama is not running at {}. Start it with &quot;ollama serve&quot;, or choose a built-in model.</source>
        <translation>{} 上没有运行 Ollama。请用“ollama serve”启动它，或选择内置模型。</translation>
    </message>
    <message>
        <source>Ollama at {} broke off or gave no proper reply. Check that it is running, and ask again.</source>
        <translation>{} 上的 Ollama 中断了，或没有正常回复。请确认它仍在运行，然后再问一次。</translation>
    </message>
    <message>
        <source>Can&apos;t delete the model&apos;s saved state in {}: {}.</source>
        <translation>无法删除 {0} 中保存的模型状态：{1:words}。</translation>
    </message>
    <message>
        <source>The model did not finish its reply within {} tokens.</source>
        <translation>模型没能在 {} 个词元内完成回复。</translation>
    </message>
    <message>
        <source>The model&apos;s reply did not have the form that was asked for.</source>
        <translation>模型的回复不符合要求的格式。</translation>
    </message>
    <message>
        <source>The options must be different texts, and none empty.</source>
        <translation>各个选项必须互不相同，且不能为空。</translation>
    </message>
    <message>
        <source>Drawing the pages</source>
        <translation>正在绘制页面</translation>
    </message>
    <message>
        <source>Finding the rows to change</source>
        <translation>正在查找要修改的行</translation>
    </message>
    <message>
        <source>Finding what the question refers to</source>
        <translation>正在查找问题涉及的数据</translation>
    </message>
    <message>
        <source>Finishing the file</source>
        <translation>正在完成文件</translation>
    </message>
    <message>
        <source>Indexing by meaning</source>
        <translation>正在建立语义索引</translation>
    </message>
    <message>
        <source>Indexing the documents</source>
        <translation>正在为文档建立索引</translation>
    </message>
    <message>
        <source>Installing the search model</source>
        <translation>正在安装检索模型</translation>
    </message>
    <message>
        <source>Loading the model</source>
        <translation>正在加载模型</translation>
    </message>
    <message>
        <source>Loading the search model</source>
        <translation>正在加载检索模型</translation>
    </message>
    <message>
        <source>period</source>
        <translation>个时期</translation>
    </message>
    <message>
        <source>{} between thousands</source>
        <translation>{0:words}为千位分隔符</translation>
    </message>
    <message>
        <source>commas</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>points</source>
        <translation>句点</translation>
    </message>
    <message>
        <source>, with a row of units</source>
        <translation>（含一行单位）</translation>
    </message>
    <message>
        <source>row {}</source>
        <translation>第 {} 行</translation>
    </message>
    <message>
        <source>row {} of {}</source>
        <translation>{1} 第 {0} 行</translation>
    </message>
    <message>
        <source>rows {}</source>
        <translation>行号：{0:list}</translation>
    </message>
    <message>
        <source>{} in row {}</source>
        <translation>第 {1} 行的 {0}</translation>
    </message>
    <message>
        <source>{} in row {} of {}</source>
        <translation>{2} 第 {1} 行的 {0}</translation>
    </message>
    <message>
        <source>one in row {}</source>
        <translation>第 {} 行的一个值</translation>
    </message>
    <message>
        <source>{} and {} more</source>
        <translation>{0:list} 及另外 {1} 项</translation>
    </message>
    <message>
        <source>{}, page {}</source>
        <translation>{} 第 {} 页</translation>
    </message>
    <message>
        <source>from {} to {}</source>
        <translation>从 {} 到 {}</translation>
    </message>
    <message>
        <source>an image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>a compressed archive</source>
        <translation>压缩包</translation>
    </message>
    <message>
        <source>files of tables</source>
        <translation>个表格文件</translation>
    </message>
    <message>
        <source>documents</source>
        <translation>份文档</translation>
    </message>
    <message>
        <source>that name belongs to a file</source>
        <translation>这个名称已被一个文件占用</translation>
    </message>
    <message>
        <source>it is locked by another program, or you lack permission. Close it there and try again</source>
        <translation>它被其他程序占用，或者你没有权限。请在那个程序中关闭它，然后重试</translation>
    </message>
    <message>
        <source>{} is encrypted.</source>
        <translation>{} 已加密。</translation>
    </message>
    <message>
        <source>{} is damaged, or is not a Parquet file.</source>
        <translation>{} 已损坏，或不是 Parquet 文件。</translation>
    </message>
    <message>
        <source>{} is password-protected. Save a copy without encryption.</source>
        <translation>{} 设有密码。请另存一份不加密的副本。</translation>
    </message>
    <message>
        <source>{} is damaged, or was written by a version of DuckDB that Tallyroom can&apos;t read.</source>
        <translation>{} 已损坏，或由 Tallyroom 无法读取的 DuckDB 版本写入。</translation>
    </message>
    <message>
        <source>The query failed: {}</source>
        <translation>查询失败：{}</translation>
    </message>
    <message>
        <source>Can&apos;t use the workspace&apos;s file {}: {}</source>
        <translation>无法使用工作区文件 {}：{}</translation>
    </message>
    <message>
        <source>Skipped a file: {}</source>
        <translation>已跳过一个文件：{0:words}</translation>
    </message>
    <message>
        <source>Left out a table of {}: {}</source>
        <translation>已略去 {0} 中的一个表格：{1:words}</translation>
    </message>
    <message>
        <source>has about {} rows</source>
        <translation>上约有 {} 行</translation>
    </message>
    <message>
        <source>does not say how many rows there are</source>
        <translation>没有给出行数</translation>
    </message>
    <message>
        <source>no answer in time</source>
        <translation>响应超时</translation>
    </message>
    <message>
        <source>this user</source>
        <translation>该用户</translation>
    </message>
    <message>
        <source>The server can&apos;t do {}</source>
        <translation>服务器不支持 {}</translation>
    </message>
    <message>
        <source>These tables are not all on one server</source>
        <translation>这些表不在同一台服务器上</translation>
    </message>
    <message>
        <source>one number, such as 1,250.50</source>
        <translation>一个数字，例如 1,250.50</translation>
    </message>
    <message>
        <source>a date, such as 2024-03-31</source>
        <translation>一个日期，例如 2024-03-31</translation>
    </message>
    <message>
        <source>yes or no</source>
        <translation>“是”或“否”</translation>
    </message>
    <message>
        <source>one of {}</source>
        <translation>以下之一：{}</translation>
    </message>
    <message>
        <source>a shorter text</source>
        <translation>较短的文本</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>磁盘空间不足</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>没有权限</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>文件系统为只读</translation>
    </message>
    <message>
        <source>Connection refused</source>
        <translation>连接被拒绝</translation>
    </message>
    <message>
        <source>This answer proposes no change.</source>
        <translation>这个回答没有提出任何修改。</translation>
    </message>
    <message>
        <source>These rows can&apos;t be reduced to a chart.</source>
        <translation>这些行无法绘制成图表。</translation>
    </message>
    <message>
        <source>The stored text of a document is damaged. Refresh its source.</source>
        <translation>某份文档保存的文本已损坏。请刷新它的数据源。</translation>
    </message>
    <message>
        <source>The stored text of a document is gone. Refresh its source.</source>
        <translation>某份文档保存的文本已丢失。请刷新它的数据源。</translation>
    </message>
    <message>
        <source>Can&apos;t keep the documents&apos; index in {}: {}.</source>
        <translation>无法在 {} 中保存文档索引：{}。</translation>
    </message>
    <message>
        <source>{} has a table of more than {} cells, which is the limit. Save that as CSV.</source>
        <translation>{} 中有一个表格超过了 {} 个单元格的上限。请把它另存为 CSV。</translation>
    </message>
    <message>
        <source>{} is a folder that can&apos;t be opened, so its files were not read. Check its permissions.</source>
        <translation>文件夹 {} 无法打开，其中的文件没有读取。请检查它的权限。</translation>
    </message>
    <message>
        <source>{} is not a file or a folder. Save the data to a file first.</source>
        <translation>{} 不是文件或文件夹。请先把数据保存为文件。</translation>
    </message>
    <message>
        <source>{} is empty. If it is an export or a download, that may have failed.</source>
        <translation>{} 是空的。如果它是导出或下载得到的，那一步可能失败了。</translation>
    </message>
    <message>
        <source>{} is in a format that Tallyroom can&apos;t read. Save it as DOCX, PPTX or PDF.</source>
        <translation>Tallyroom 无法读取 {} 的格式。请另存为 DOCX、PPTX 或 PDF。</translation>
    </message>
    <message>
        <source>{} is in an older Office format. Save it again as DOCX, PPTX or PDF.</source>
        <translation>{} 是旧版 Office 格式。请另存为 DOCX、PPTX 或 PDF。</translation>
    </message>
    <message>
        <source>{} is damaged, or is not a {} file.</source>
        <translation>{} 已损坏，或不是 {} 文件。</translation>
    </message>
    <message>
        <source>{} is not text. It may be damaged or encrypted.</source>
        <translation>{} 不是文本，可能已损坏或已加密。</translation>
    </message>
    <message>
        <source>{} is not {} text throughout. Save it again as UTF-8.</source>
        <translation>{} 并非全部是 {} 编码的文本。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>{} unpacks to more than {} MB of text, the limit. Split it.</source>
        <translation>{} 解压后的文本超过了 {} MB 的上限。请拆分。</translation>
    </message>
    <message>
        <source>{} unpacks to more than {} GB, which is the limit. Split it.</source>
        <translation>{} 解压后超过了 {} GB 的上限。请拆分。</translation>
    </message>
    <message>
        <source>{} is {} MB; the limit for its kind is {} MB. Split it.</source>
        <translation>{} 有 {} MB，这类文件的上限为 {} MB。请拆分。</translation>
    </message>
    <message>
        <source>{} is password-protected. Save a copy without the password.</source>
        <translation>{} 设有密码。请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>{} has {} pages; the limit is {}. Split it.</source>
        <translation>{} 有 {} 页，上限为 {} 页。请拆分。</translation>
    </message>
    <message>
        <source>{} is a damaged PDF. Download or export it again.</source>
        <translation>{} 是已损坏的 PDF。请重新下载或导出。</translation>
    </message>
    <message>
        <source>{} has more than {} million pixels, which is the limit. Make it smaller.</source>
        <translation>{} 超过了 {} 百万像素的上限。请把它缩小。</translation>
    </message>
    <message>
        <source>{} has no text in it.</source>
        <translation>{} 中没有文字。</translation>
    </message>
    <message>
        <source>{} has more than {} characters, which is the limit. Split it.</source>
        <translation>{} 超过了 {} 个字符的上限。请拆分。</translation>
    </message>
    <message>
        <source>{} can&apos;t be opened: it is locked by another program, or you lack permission.</source>
        <translation>无法打开 {}：它被其他程序占用，或者你没有权限。</translation>
    </message>
    <message>
        <source>{} can&apos;t be opened: {}.</source>
        <translation>无法打开 {0}：{1:words}。</translation>
    </message>
    <message>
        <source>{} is nested too deeply; the limit is {} levels.</source>
        <translation>{} 的嵌套太深，上限为 {} 层。</translation>
    </message>
    <message>
        <source>{} needs more memory to read than is free.</source>
        <translation>可用内存不足以读取 {}。</translation>
    </message>
    <message>
        <source>{} can&apos;t be read, because a part of Tallyroom is missing ({}). Install Tallyroom again.</source>
        <translation>无法读取 {}，因为 Tallyroom 缺少一个组件（{}）。请重新安装 Tallyroom。</translation>
    </message>
    <message>
        <source>{} could not be read; it may be damaged.</source>
        <translation>无法读取 {}，它可能已损坏。</translation>
    </message>
    <message>
        <source>{} is no longer in the workspace.</source>
        <translation>{} 已不在工作区中。</translation>
    </message>
    <message>
        <source>{} could not be read: it made the reader crash, so it may be damaged.</source>
        <translation>无法读取 {}：它导致读取程序崩溃，可能已损坏。</translation>
    </message>
    <message>
        <source>{} was given up after {} seconds without progress. It may be damaged.</source>
        <translation>读取 {} 时 {} 秒没有进展，已放弃。它可能已损坏。</translation>
    </message>
    <message>
        <source>{} needs more than {} GB of memory to read, which is the limit. Split it.</source>
        <translation>读取 {} 所需的内存超过了 {} GB 的上限。请拆分。</translation>
    </message>
    <message>
        <source>{} has no questions. {}</source>
        <translation>{0} 中没有问题。{1:words}</translation>
    </message>
    <message>
        <source>This workspace has no approved answers. Approve some, or give a file of questions.</source>
        <translation>这个工作区没有标为正确的回答。请先标记一些，或提供一个问题文件。</translation>
    </message>
    <message>
        <source>Evaluating</source>
        <translation>正在评估</translation>
    </message>
    <message>
        <source>The SQL given for &quot;{}&quot; can&apos;t be used. {}</source>
        <translation>为“{0}”提供的 SQL 无法使用。{1:words}</translation>
    </message>
    <message>
        <source>Can&apos;t read {}: {}.</source>
        <translation>无法读取 {0}：{1:words}。</translation>
    </message>
    <message>
        <source>{} is not UTF-8 text. {}</source>
        <translation>{0} 不是 UTF-8 文本。{1:words}</translation>
    </message>
    <message>
        <source>Line {} of {} could not be read. {}</source>
        <translation>无法读取 {1} 的第 {0} 行。{2:words}</translation>
    </message>
    <message>
        <source>{} does not fit {}. Type {}.</source>
        <translation>{0} 不适用于 {1}。请输入{2:words}。</translation>
    </message>
    <message>
        <source>Say what you want to know in at most {} characters.</source>
        <translation>请用不超过 {} 个字符说明你想了解什么。</translation>
    </message>
    <message>
        <source>No table named {} was made from documents.</source>
        <translation>没有从文档生成过名为 {} 的表。</translation>
    </message>
    <message>
        <source>There are no documents to read. Add some first.</source>
        <translation>没有可读取的文档。请先添加一些。</translation>
    </message>
    <message>
        <source>There is already a source named {}. Choose another name.</source>
        <translation>已有名为 {} 的数据源。请换一个名称。</translation>
    </message>
    <message>
        <source>{} has no column {} to correct. It has {}.</source>
        <translation>{0} 中没有可更正的列 {1}。现有的列：{2:list}。</translation>
    </message>
    <message>
        <source>{} has no row for {}.</source>
        <translation>{} 中没有 {} 对应的行。</translation>
    </message>
    <message>
        <source>There is no source {} with documents.</source>
        <translation>没有名为 {} 且包含文档的数据源。</translation>
    </message>
    <message>
        <source>Give the table a name of at most {} characters.</source>
        <translation>请为表起一个不超过 {} 个字符的名称。</translation>
    </message>
    <message>
        <source>Give the table at least one column, and at most {}.</source>
        <translation>表至少要有一列，最多 {} 列。</translation>
    </message>
    <message>
        <source>Give each column a name of at most {} characters.</source>
        <translation>请为每一列起一个不超过 {} 个字符的名称。</translation>
    </message>
    <message>
        <source>Describe {} in at most {} characters.</source>
        <translation>{} 的说明不能超过 {} 个字符。</translation>
    </message>
    <message>
        <source>{} has the type {}. Choose from {}.</source>
        <translation>{} 的类型是 {}。请从 {} 中选择。</translation>
    </message>
    <message>
        <source>{} has choices, so its type must be text.</source>
        <translation>{} 设有选项，因此类型必须是文本。</translation>
    </message>
    <message>
        <source>Give {} at most {} choices of {} characters.</source>
        <translation>{} 最多只能有 {} 个选项，每个不超过 {} 个字符。</translation>
    </message>
    <message>
        <source>The table already has a column {}. Give this one another name.</source>
        <translation>表中已有列 {}。请为这一列换个名称。</translation>
    </message>
    <message>
        <source>Can&apos;t use {}, which holds the tables made from documents: {}.</source>
        <translation>无法使用 {}（其中保存着从文档生成的表）：{}。</translation>
    </message>
    <message>
        <source>Restore it from a backup, or move it away to keep those tables as they are now.</source>
        <translation>请从备份恢复；或把它移走，让这些表保持现状。</translation>
    </message>
    <message>
        <source>A model read these cells from the documents, a row from each. An empty cell is one that it did not find.</source>
        <translation>这些单元格由模型从文档中读出，每份文档一行。空单元格表示没有找到。</translation>
    </message>
    <message>
        <source>Not read yet: {} of {} document(s).</source>
        <translation>{1} 份文档中还有 {0} 份未读取。</translation>
    </message>
    <message>
        <source>{} mixes {}, and nothing was converted.</source>
        <translation>{0} 混用了 {1:list}，未作任何换算。</translation>
    </message>
    <message>
        <source>Some cells of {} can be read in two ways. {}.</source>
        <translation>{0} 的部分单元格有两种读法。{1:words}。</translation>
    </message>
    <message>
        <source>A glossary entry needs both a name and a meaning.</source>
        <translation>术语需要同时填写名称和含义。</translation>
    </message>
    <message>
        <source>There is no column &quot;{}&quot; in a table named &quot;{}&quot;.</source>
        <translation>表“{1}”中没有列“{0}”。</translation>
    </message>
    <message>
        <source>An example needs a question.</source>
        <translation>示例需要有问题。</translation>
    </message>
    <message>
        <source>A source that it may have come from was removed meanwhile.</source>
        <translation>它可能用到的一个数据源在此期间被移除了。</translation>
    </message>
    <message>
        <source>Can&apos;t write in {}: {}.</source>
        <translation>无法写入 {0}：{1:words}。</translation>
    </message>
    <message>
        <source>This answer was not saved. {}</source>
        <translation>这个回答没有保存。{0:words}</translation>
    </message>
    <message>
        <source>It is deleted, but some traces stay until the workspace is next opened.</source>
        <translation>已删除，但部分痕迹要到下次打开工作区时才会清除。</translation>
    </message>
    <message>
        <source>The database URL could not be read. {}</source>
        <translation>无法解析数据库 URL。{0:words}</translation>
    </message>
    <message>
        <source>The database URL has an unknown option. There are tls, ca, timeout, schema and tables.</source>
        <translation>数据库 URL 中有未知选项。可用的有 tls、ca、timeout、schema 和 tables。</translation>
    </message>
    <message>
        <source>The option timeout is a number of seconds, from 1 to 86400.</source>
        <translation>选项 timeout 是秒数，范围为 1 到 86400。</translation>
    </message>
    <message>
        <source>Tallyroom connects to these kinds of URL: {}.</source>
        <translation>Tallyroom 可以连接这些类型的 URL：{}。</translation>
    </message>
    <message>
        <source>Give the server&apos;s host name or IP address, such as db.example.com.</source>
        <translation>请填写服务器的主机名或 IP 地址，例如 db.example.com。</translation>
    </message>
    <message>
        <source>The option tls is one of verify, encrypt and off.</source>
        <translation>选项 tls 只能是 verify、encrypt 或 off。</translation>
    </message>
    <message>
        <source>The host or port in the database URL could not be read. {}</source>
        <translation>无法解析数据库 URL 中的主机或端口。{0:words}</translation>
    </message>
    <message>
        <source>Write it as postgresql://USER@HOST:PORT/DATABASE, with %40 for an @ in the password or in an option.</source>
        <translation>请写成 postgresql://用户@主机:端口/数据库，密码或选项中的 @ 写作 %40。</translation>
    </message>
    <message>
        <source>None of the tables at {} could be read. {}</source>
        <translation>{0} 上的表都无法读取。{1:words}</translation>
    </message>
    <message>
        <source>Looking at the tables</source>
        <translation>正在查看表格</translation>
    </message>
    <message>
        <source>Left out {}: no longer on the server.</source>
        <translation>已略去 {0:list}：服务器上已不存在。</translation>
    </message>
    <message>
        <source>It was too slow to sample, so its values are not known here.</source>
        <translation>抽样太慢，因此不知道其中有哪些值。</translation>
    </message>
    <message>
        <source>Left out {}. {}</source>
        <translation>已略去 {0:list}。{1:words}</translation>
    </message>
    <message>
        <source>The server {}. The columns are described from a sample of {}.</source>
        <translation>服务器{0:words}。各列的概况来自 {1} 行样本。</translation>
    </message>
    <message>
        <source>There is no database server named {} among the sources.</source>
        <translation>数据源中没有名为 {} 的数据库服务器。</translation>
    </message>
    <message>
        <source>Found nothing named {} at {}.</source>
        <translation>在 {1} 上没有找到 {0:list}。</translation>
    </message>
    <message>
        <source>There are no tables to add at {}. Check the database and the schema.</source>
        <translation>{} 上没有可添加的表。请检查数据库和模式。</translation>
    </message>
    <message>
        <source>That is {} tables; the limit is {}. Choose fewer.</source>
        <translation>共有 {} 张表，上限为 {} 张。请少选一些。</translation>
    </message>
    <message>
        <source>{} has no table named {}.</source>
        <translation>{0} 中没有名为 {1:list} 的表。</translation>
    </message>
    <message>
        <source>Trino takes a password only over TLS.</source>
        <translation>Trino 只接受通过 TLS 发送的密码。</translation>
    </message>
    <message>
        <source>{} can&apos;t be read as a PEM file of certificates.</source>
        <translation>无法把 {} 读作 PEM 证书文件。</translation>
    </message>
    <message>
        <source>{} at {} can&apos;t be reached ({}). Check that it is running, and that the host and the port are right.</source>
        <translation>无法连接 {1} 上的 {0}（{2:words}）。请确认它正在运行，并且主机和端口无误。</translation>
    </message>
    <message>
        <source>The query was stopped on the server at the limit of {} seconds. Try a narrower one.</source>
        <translation>查询达到 {} 秒的时限，已在服务器上停止。请缩小范围再试。</translation>
    </message>
    <message>
        <source>{} needs its driver. In Tallyroom&apos;s folder, run: pip install &apos;.[{}]&apos;</source>
        <translation>{} 需要驱动程序。请在 Tallyroom 的文件夹中运行：pip install &apos;.[{}]&apos;</translation>
    </message>
    <message>
        <source>The connection to {} was lost. Ask again once the server is back.</source>
        <translation>与 {} 的连接已断开。请在服务器恢复后再问一次。</translation>
    </message>
    <message>
        <source>{} could not run the query: {}.</source>
        <translation>{} 无法执行查询：{}。</translation>
    </message>
    <message>
        <source>The certificate of {} could not be verified{}, so nothing was sent. Check the host name, or give the certificate of its authority (ca=FILE in a URL).</source>
        <translation>无法验证 {} 的证书{}，因此没有发送任何内容。请检查主机名，或提供颁发机构的证书（在 URL 中写 ca=文件）。</translation>
    </message>
    <message>
        <source>{} does not offer TLS, so nothing was sent. On a network that you trust, turn encryption off (tls=off in a URL).</source>
        <translation>{} 不支持 TLS，因此没有发送任何内容。在可信的网络中，可以关闭加密（在 URL 中写 tls=off）。</translation>
    </message>
    <message>
        <source>{} at {} refused the connection: {}.</source>
        <translation>{1} 上的 {0} 拒绝了连接：{2}。</translation>
    </message>
    <message>
        <source>{} refused the user name or the password of {}.</source>
        <translation>{0} 拒绝了 {1:words} 的用户名或密码。</translation>
    </message>
    <message>
        <source>{} needs the password of {}.</source>
        <translation>{0} 需要 {1:words} 的密码。</translation>
    </message>
    <message>
        <source>{}, and doing it here would take more than {} rows of {}. Narrow the question, or use “Copy into the workspace”.</source>
        <translation>{0:words}，而在本机计算需要取回 {2:list} 的 {1} 行以上。请缩小问题的范围，或使用“复制到工作区”。</translation>
    </message>
    <message>
        <source>{} If the tables have been altered, refresh the source.</source>
        <translation>{0:words}如果表结构有变动，请刷新数据源。</translation>
    </message>
    <message>
        <source>The workspace is closed.</source>
        <translation>工作区已关闭。</translation>
    </message>
    <message>
        <source>{} is not exact here: it has numbers of more than 38 digits.</source>
        <translation>{} 在这里不是精确值：其中有超过 38 位的数字。</translation>
    </message>
    <message>
        <source>There is no model yet. Choose one in the window, or run &quot;tallyroom models download&quot;.</source>
        <translation>还没有模型。请在窗口中选择一个，或运行“tallyroom models download”。</translation>
    </message>
    <message>
        <source>A dashboard needs a name.</source>
        <translation>看板需要一个名称。</translation>
    </message>
    <message>
        <source>There is no dashboard {} in this workspace.</source>
        <translation>这个工作区中没有看板 {}。</translation>
    </message>
    <message>
        <source>Only an answer with a result can be pinned.</source>
        <translation>只有带结果的回答才能固定到看板。</translation>
    </message>
    <message>
        <source>{} could not be saved: {}. {}</source>
        <translation>无法保存 {0}：{1:words}。{2:words}</translation>
    </message>
    <message>
        <source>If it is open in another program, close it; or choose another folder.</source>
        <translation>如果它正在其他程序中打开，请先关闭；或者换一个文件夹。</translation>
    </message>
    <message>
        <source>A cell has {} characters, and Excel holds {}. Save it as CSV instead.</source>
        <translation>有一个单元格含 {} 个字符，而 Excel 最多容纳 {} 个。请改存为 CSV。</translation>
    </message>
    <message>
        <source>A sheet holds {} rows, so the rest are on further sheets.</source>
        <translation>一个工作表最多容纳 {} 行，其余的行在后续工作表中。</translation>
    </message>
    <message>
        <source>The SQL has {} characters; the limit is {}.</source>
        <translation>SQL 有 {} 个字符，上限为 {}。</translation>
    </message>
    <message>
        <source>The SQL holds a NUL character, so it was not run.</source>
        <translation>SQL 中含有 NUL 字符，因此没有执行。</translation>
    </message>
    <message>
        <source>There is no query to run.</source>
        <translation>没有可执行的查询。</translation>
    </message>
    <message>
        <source>Only one query can be run at a time.</source>
        <translation>一次只能执行一条查询。</translation>
    </message>
    <message>
        <source>This SQL could not be checked, so it was not run.</source>
        <translation>无法检查这条 SQL，因此没有执行。</translation>
    </message>
    <message>
        <source>The SQL could not be read: {}.</source>
        <translation>无法解析这条 SQL：{}。</translation>
    </message>
    <message>
        <source>The function {} is not allowed: a query can only read the workspace&apos;s tables.</source>
        <translation>不允许使用函数 {}：查询只能读取工作区中的表。</translation>
    </message>
    <message>
        <source>The function {} is not allowed: a query can only read the workspace&apos;s tables. To read a file, add it as a source.</source>
        <translation>不允许使用函数 {}：查询只能读取工作区中的表。要读取文件，请把它添加为数据源。</translation>
    </message>
    <message>
        <source>{} A query can only read the workspace&apos;s tables, not files.</source>
        <translation>{0:words}查询只能读取工作区中的表，不能读取文件。</translation>
    </message>
    <message>
        <source>Only a query that reads (a SELECT) can be run. Nothing was changed.</source>
        <translation>只能执行读取数据的查询（SELECT）。没有任何内容被修改。</translation>
    </message>
    <message>
        <source>A PIVOT needs its values listed, as in ON year IN (2024, 2025).</source>
        <translation>PIVOT 需要列出取值，例如 ON year IN (2024, 2025)。</translation>
    </message>
    <message>
        <source>There is no table named &quot;{}&quot;.</source>
        <translation>没有名为“{}”的表。</translation>
    </message>
    <message>
        <source>Did you mean &quot;{}&quot;?</source>
        <translation>你是指“{}”吗？</translation>
    </message>
    <message>
        <source>The query needs more memory than it may use. Narrow it with a condition.</source>
        <translation>查询所需的内存超出了限额。请加上条件缩小范围。</translation>
    </message>
    <message>
        <source>The stored copy of a table is damaged. Refresh its source.</source>
        <translation>某张表保存的副本已损坏。请刷新它的数据源。</translation>
    </message>
    <message>
        <source>This query could not be sent to the database server. Copy its tables into the workspace.</source>
        <translation>这条查询无法发送到数据库服务器。请把它用到的表复制到工作区。</translation>
    </message>
    <message>
        <source>The stored copy of &quot;{}&quot; could not be opened. Refresh its source.</source>
        <translation>无法打开“{}”保存的副本。请刷新它的数据源。</translation>
    </message>
    <message>
        <source>One row of the result is larger than the limit of {} MB.</source>
        <translation>结果中有一行超过了 {} MB 的上限。</translation>
    </message>
    <message>
        <source>The process that runs queries ended unexpectedly. It starts again with the next query.</source>
        <translation>执行查询的进程意外结束。下次查询时它会重新启动。</translation>
    </message>
    <message>
        <source>The query was stopped at the limit of {} seconds. Try a narrower one.</source>
        <translation>查询达到 {} 秒的时限，已停止。请缩小范围再试。</translation>
    </message>
    <message>
        <source>Can&apos;t use {} as a workspace folder: {}.</source>
        <translation>无法把 {0} 用作工作区文件夹：{1:words}。</translation>
    </message>
    <message>
        <source>Can&apos;t delete {}: {}.</source>
        <translation>无法删除 {0}：{1:words}。</translation>
    </message>
    <message>
        <source>{} already has a folder &quot;{}&quot; that Tallyroom did not make. Choose another folder.</source>
        <translation>{} 中已有一个不是 Tallyroom 创建的文件夹“{}”。请换一个文件夹。</translation>
    </message>
    <message>
        <source>The workspace {} is open in another copy of Tallyroom. Close that one, or choose another folder with --workspace.</source>
        <translation>工作区 {} 已在另一个 Tallyroom 中打开。请关闭那一个，或用 --workspace 选择其他文件夹。</translation>
    </message>
    <message>
        <source>This folder has a workspace.sqlite that Tallyroom did not make. Choose another folder.</source>
        <translation>这个文件夹中的 workspace.sqlite 不是 Tallyroom 创建的。请换一个文件夹。</translation>
    </message>
    <message>
        <source>This workspace was saved by a newer Tallyroom (format {}; this one reads up to {}). Update Tallyroom to open it. Nothing was changed.</source>
        <translation>这个工作区由更新版本的 Tallyroom 保存（格式 {}，当前版本最高支持 {}）。请升级 Tallyroom 后再打开。没有任何内容被修改。</translation>
    </message>
    <message>
        <source>There is no conversation {} in this workspace. Start a new one.</source>
        <translation>这个工作区中没有对话 {}。请新建一个。</translation>
    </message>
    <message>
        <source>The disk is full, so {} can&apos;t be written. Make room and try again.</source>
        <translation>磁盘已满，无法写入 {}。请腾出空间后重试。</translation>
    </message>
    <message>
        <source>{}, which holds the conversations, dashboards and glossary, is damaged. Restore it from a backup, or move it away to go on with the sources alone.</source>
        <translation>保存对话、看板和术语表的 {} 已损坏。请从备份恢复；或把它移走，只保留数据源继续使用。</translation>
    </message>
    <message>
        <source>One row for each document. Its date is the one that it gives for itself, and is empty if it gives none.</source>
        <translation>每份文档一行。日期是文档自己注明的，没有注明则为空。</translation>
    </message>
    <message>
        <source>Moved {} heading(s) from among the rows into the column {}.</source>
        <translation>已把夹在数据行中的 {} 个小标题移入 {} 列。</translation>
    </message>
    <message>
        <source>Cells that do not fit are also in {} more column(s), each kept in &quot;… (as typed)&quot;.</source>
        <translation>另有 {} 列也含不符合类型的单元格，原文分别保存在“… (as typed)”列中。</translation>
    </message>
    <message>
        <source>Combined {} files that have the same columns: {}.</source>
        <translation>已合并 {0} 个列相同的文件：{1:list}。</translation>
    </message>
    <message>
        <source>{} is ambiguous: nothing in it settles {} of values such as {}. Until you choose {}, it is read as {} ({}).</source>
        <translation>{0} 有歧义：无法确定 {2} 这类值的{1:words}。在你选择之前，暂按“{4:words}”读取。</translation>
    </message>
    <message>
        <source>{} has {} cell(s) that does not fit its type ({}, …), left without a value. The text is kept in {}.</source>
        <translation>{0} 中有 {1} 个单元格不符合其类型（{2:words}……），已留空。原文保存在 {3} 中。</translation>
    </message>
    <message>
        <source>{} has {} cell(s) that does not fit its type ({}), left without a value. The text is kept in {}.</source>
        <translation>{0} 中有 {1} 个单元格不符合其类型（{2:words}），已留空。原文保存在 {3} 中。</translation>
    </message>
    <message>
        <source>{} has {} cell(s) that do not fit its type ({}, …), left without a value. The text is kept in {}.</source>
        <translation>{0} 中有 {1} 个单元格不符合其类型（{2:words}……），已留空。原文保存在 {3} 中。</translation>
    </message>
    <message>
        <source>{} has {} cell(s) that do not fit its type ({}), left without a value. The text is kept in {}.</source>
        <translation>{0} 中有 {1} 个单元格不符合其类型（{2:words}），已留空。原文保存在 {3} 中。</translation>
    </message>
    <message>
        <source>{} has no column named {}.</source>
        <translation>{} 中没有名为 {} 的列。</translation>
    </message>
    <message>
        <source>This change can&apos;t be understood.</source>
        <translation>无法理解这项修改。</translation>
    </message>
    <message>
        <source>The stored copy of &quot;{}&quot; can&apos;t be read. Refresh it.</source>
        <translation>无法读取“{}”保存的副本。请刷新。</translation>
    </message>
    <message>
        <source>Its table is gone.</source>
        <translation>它的表已不存在。</translation>
    </message>
    <message>
        <source>The workspace has no copy of {} any more.</source>
        <translation>工作区中已没有 {} 的副本。</translation>
    </message>
    <message>
        <source>Its values do not fit the type of their column.</source>
        <translation>它的值不符合所在列的类型。</translation>
    </message>
    <message>
        <source>It would break a key of the table.</source>
        <translation>它会破坏表的键。</translation>
    </message>
    <message>
        <source>It was read from a scan, so check its figures.</source>
        <translation>它是从扫描件识别的，请核对其中的数字。</translation>
    </message>
    <message>
        <source>Left {} table(s) inside the documents as text only: the limit is {}.</source>
        <translation>文档中另有 {} 个表格只作为文本保留：上限为 {} 个。</translation>
    </message>
    <message>
        <source>Looking for links</source>
        <translation>正在查找表间关联</translation>
    </message>
    <message>
        <source>{} does not exist. It may have been moved, renamed or deleted.</source>
        <translation>{} 不存在，可能已被移动、重命名或删除。</translation>
    </message>
    <message>
        <source>The folder {} has no tables or documents that can be read. {}</source>
        <translation>文件夹 {0} 中没有可读取的表格或文档。{1:words}</translation>
    </message>
    <message>
        <source>{} has {} tables; the limit is {}.</source>
        <translation>{} 有 {} 张表，上限为 {} 张。</translation>
    </message>
    <message>
        <source>{} has {} {}; the limit is {}. Add a smaller folder.</source>
        <translation>{0} 中有 {1} {2:words}，上限为 {3}。请添加小一些的文件夹。</translation>
    </message>
    <message>
        <source>There is not enough free memory to import {}.</source>
        <translation>可用内存不足以导入 {}。</translation>
    </message>
    <message>
        <source>Tallyroom reads {}.</source>
        <translation>Tallyroom 可以读取 {}。</translation>
    </message>
    <message>
        <source>Skipped a file: {} is a copy of {}.</source>
        <translation>已跳过一个文件：{} 是 {} 的副本。</translation>
    </message>
    <message>
        <source>{} could not be read, so {} may lack rows.</source>
        <translation>无法读取 {0:list}，因此 {1} 可能缺少一些行。</translation>
    </message>
    <message>
        <source>Read {} as dates{}.</source>
        <translation>已将 {0:list} 读作日期{1}。</translation>
    </message>
    <message>
        <source>Kept {} as text: numbers in different units ({}) can&apos;t be added.</source>
        <translation>已将 {0:list} 保留为文本：单位不同的数字（{1:list}）不能相加。</translation>
    </message>
    <message>
        <source>Can&apos;t use {}: {}.</source>
        <translation>无法使用 {0}：{1:words}。</translation>
    </message>
    <message>
        <source>A long view of {}, with one row for each {} {}.</source>
        <translation>{0} 的长表视图：{2:words}，每{1:words}一行。</translation>
    </message>
    <message>
        <source>This workspace was saved by a newer Tallyroom. Update Tallyroom to open it.</source>
        <translation>这个工作区由更新版本的 Tallyroom 保存。请升级 Tallyroom 后再打开。</translation>
    </message>
    <message>
        <source>The list of sources, {}, is damaged. Restore it from a backup, or move its whole folder away and add them again.</source>
        <translation>数据源列表 {} 已损坏。请从备份恢复；或把它所在的整个文件夹移走，再重新添加数据源。</translation>
    </message>
    <message>
        <source>{} has {} columns; the limit is {}.</source>
        <translation>{} 有 {} 列，上限为 {} 列。</translation>
    </message>
    <message>
        <source>{} is a web page or XML, not a table. Open it in a spreadsheet and save it as xlsx or CSV.</source>
        <translation>{} 是网页或 XML，不是表格。请用电子表格软件打开，另存为 xlsx 或 CSV。</translation>
    </message>
    <message>
        <source>{} is damaged, or is not a workbook.</source>
        <translation>{} 已损坏，或不是工作簿。</translation>
    </message>
    <message>
        <source>{} is {}, not a table. Tallyroom reads {}.</source>
        <translation>{0} 是{1:words}，不是表格。Tallyroom 可以读取 {2}。</translation>
    </message>
    <message>
        <source>{} is empty: there is no table in it.</source>
        <translation>{} 是空的，其中没有表格。</translation>
    </message>
    <message>
        <source>{} is not a SQLite or DuckDB database, or it is encrypted or damaged.</source>
        <translation>{} 不是 SQLite 或 DuckDB 数据库，或者已加密或已损坏。</translation>
    </message>
    <message>
        <source>Left out the views of {}: {}.</source>
        <translation>已略去 {0} 中的视图：{1:list}。</translation>
    </message>
    <message>
        <source>{} has a cell of more than 16 MB. A quotation mark may have been left open.</source>
        <translation>{} 中有超过 16 MB 的单元格，可能有引号没有闭合。</translation>
    </message>
    <message>
        <source>{} has a quotation mark that is never closed, before &quot;{}&quot;.</source>
        <translation>{} 在“{}”之前有一个始终没有闭合的引号。</translation>
    </message>
    <message>
        <source>{} ends inside quotation marks on line {}. It may have been cut short.</source>
        <translation>{} 在第 {} 行的引号内结束，文件可能不完整。</translation>
    </message>
    <message>
        <source>Found {} row(s) with more cells than the others, first at row {}. If a separator was typed inside a cell, the cells after it are in the wrong columns.</source>
        <translation>有 {} 行的单元格比其他行多，最早在第 {} 行。如果单元格里输入了分隔符，它后面的单元格就会错列。</translation>
    </message>
    <message>
        <source>{} is over 250 MB, the limit for one JSON document. Save it as JSON Lines or CSV.</source>
        <translation>{} 超过了单个 JSON 文档 250 MB 的上限。请另存为 JSON Lines 或 CSV。</translation>
    </message>
    <message>
        <source>{} is nested too deeply, or has a number too long, to be a table.</source>
        <translation>{} 的嵌套太深或含有过长的数字，无法作为表格。</translation>
    </message>
    <message>
        <source>{} is not valid JSON at line {}: {}.</source>
        <translation>{} 的第 {} 行不是有效的 JSON：{}。</translation>
    </message>
    <message>
        <source>The records of {} have more than {} different keys, which is the limit.</source>
        <translation>{} 的记录中，不同的键超过了 {} 个的上限。</translation>
    </message>
    <message>
        <source>Line {} of {} is not valid JSON: {}.</source>
        <translation>{1} 的第 {0} 行不是有效的 JSON：{2}。</translation>
    </message>
    <message>
        <source>Left out {} of {}, which are not rows.</source>
        <translation>已略去 {1} 中的 {0:list}，它们不是数据行。</translation>
    </message>
    <message>
        <source>Made a table of the lists in {}, linked by {}.</source>
        <translation>已把 {} 中的列表单独做成一张表，通过 {} 关联。</translation>
    </message>
    <message>
        <source>{} unpacks to more than 4 GB, which is the limit. Save its sheets as CSV.</source>
        <translation>{} 解压后超过了 4 GB 的上限。请把其中的工作表另存为 CSV。</translation>
    </message>
    <message>
        <source>{} is an archive or a document, not a workbook. Unpack any tables from it first.</source>
        <translation>{} 是压缩包或文档，不是工作簿。请先把其中的表格解压出来。</translation>
    </message>
    <message>
        <source>A sheet of {} reaches to cell {}. Delete its unused rows and columns.</source>
        <translation>{} 的一个工作表一直延伸到单元格 {}。请删除其中未使用的行和列。</translation>
    </message>
    <message>
        <source>{} is damaged and can&apos;t be read ({}).</source>
        <translation>{} 已损坏，无法读取（{}）。</translation>
    </message>
    <message>
        <source>{} is locked by another program. Close it there and try again.</source>
        <translation>{} 被其他程序占用。请在那个程序中关闭它，然后重试。</translation>
    </message>
    <message>
        <source>Left out the views and virtual tables of {}: {}.</source>
        <translation>已略去 {0} 中的视图和虚拟表：{1:list}。</translation>
    </message>
    <message>
        <source>{} is not {} text throughout. Choose another encoding, or save the file again as UTF-8.</source>
        <translation>{} 并非全部是 {} 编码的文本。请换一种编码，或把文件另存为 UTF-8。</translation>
    </message>
    <message>
        <source>{} is not a table that Tallyroom can read. It may be damaged, encrypted or a program.</source>
        <translation>{} 不是 Tallyroom 能读取的表格。它可能已损坏、已加密，或是一个程序。</translation>
    </message>
    <message>
        <source>Reading {}: {}</source>
        <translation>正在读取 {}：{}</translation>
    </message>
    <message>
        <source>{} is damaged.</source>
        <translation>{} 已损坏。</translation>
    </message>
    <message>
        <source>A sheet of {} has more than {} cells. Save it as CSV.</source>
        <translation>{} 的一个工作表超过了 {} 个单元格。请另存为 CSV。</translation>
    </message>
    <message>
        <source>{} has formulas that were saved without their results, so those cells are empty. Open it in a spreadsheet, save it, and refresh.</source>
        <translation>{} 中有些公式保存时没有带上计算结果，这些单元格是空的。请用电子表格软件打开并保存，然后刷新。</translation>
    </message>
    <message>
        <source>Left out the hidden sheets of {}: {}. Unhide a sheet to import it.</source>
        <translation>已略去 {0} 中隐藏的工作表：{1:list}。取消隐藏后即可导入。</translation>
    </message>
    <message>
        <source>Left out {} of {}: text, not a table.</source>
        <translation>已略去 {1} 中的 {0:list}：它是文字，不是表格。</translation>
    </message>
    <message>
        <source>The title gives the unit as {}. The figures are kept as written.</source>
        <translation>标题注明单位为 {}。数字保持原样。</translation>
    </message>
    <message>
        <source>Left the group headings out of the column names: {}.</source>
        <translation>分组标题没有计入列名：{0:list}。</translation>
    </message>
    <message>
        <source>Skipped a row of dashes below the header.</source>
        <translation>已跳过表头下方的一行横线。</translation>
    </message>
    <message>
        <source>Skipped {} row(s) of notes below the table.</source>
        <translation>已跳过表格下方的 {} 行备注。</translation>
    </message>
    <message>
        <source>Skipped {} row(s) with nothing but dashes, zeros or errors.</source>
        <translation>已跳过 {} 行只有横线、零或错误值的行。</translation>
    </message>
    <message>
        <source>Repeated each label of {} on the rows below it.</source>
        <translation>已把 {0:list} 中的每个标签填充到它下方的行。</translation>
    </message>
    <message>
        <source>Skipped {} title row(s).</source>
        <translation>已跳过 {} 行标题。</translation>
    </message>
    <message>
        <source>Read rows {} to {} as one header{}.</source>
        <translation>已将第 {0} 至 {1} 行合并为表头{2:words}。</translation>
    </message>
    <message>
        <source>Numbered the columns whose names repeat: {}.</source>
        <translation>已为重名的列编号：{0:list}。</translation>
    </message>
    <message>
        <source>There is nothing to paste. Copy some cells first.</source>
        <translation>没有可粘贴的内容。请先复制一些单元格。</translation>
    </message>
    <message>
        <source>This change has been undone already.</source>
        <translation>这项修改已经撤销了。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a type. Choose from: {}.</source>
        <translation>“{}”不是类型。可选的有：{}。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a reading. Choose from: {}.</source>
        <translation>“{}”不是读法。可选的有：{}。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; was not read from a file, so it can&apos;t be read again in this way.</source>
        <translation>“{}”不是从文件读取的，无法这样重新读取。</translation>
    </message>
    <message>
        <source>The list of documents goes when the last document is removed.</source>
        <translation>移除最后一份文档后，文档列表会随之消失。</translation>
    </message>
    <message>
        <source>This change has been made already.</source>
        <translation>这项修改已经应用了。</translation>
    </message>
    <message>
        <source>The change was not made. {}</source>
        <translation>修改没有应用。{0:words}</translation>
    </message>
    <message>
        <source>The data is not as it was when this change was proposed. Ask for it again.</source>
        <translation>数据在提出这项修改之后有了变化。请重新提出。</translation>
    </message>
    <message>
        <source>The column names of &quot;{}&quot; are fixed by its format.</source>
        <translation>“{}”的列名由其格式决定，无法更改。</translation>
    </message>
    <message>
        <source>Choose a header among rows {} to {}.</source>
        <translation>请在第 {} 至 {} 行中选择表头。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not an encoding. Try utf-8, gb18030, big5 or cp1252.</source>
        <translation>“{}”不是编码。可以试试 utf-8、gb18030、big5 或 cp1252。</translation>
    </message>
    <message>
        <source>A column can&apos;t be linked to itself.</source>
        <translation>列不能与自身关联。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; ({}) can&apos;t be compared with &quot;{}&quot; ({}). Give both the same type first.</source>
        <translation>“{}”（{}）无法与“{}”（{}）比较。请先把两者设为同一类型。</translation>
    </message>
    <message>
        <source>{} has values that differ only in spelling, such as {}. They count separately unless you choose merge-spellings.</source>
        <translation>{0} 中有些值只是写法不同，例如 {1:list}。除非选择合并写法，否则它们会分开统计。</translation>
    </message>
    <message>
        <source>There is no source named &quot;{}&quot;.</source>
        <translation>没有名为“{}”的数据源。</translation>
    </message>
    <message>
        <source>Skipped the change {}. {}</source>
        <translation>已跳过修改 {0}。{1:words}</translation>
    </message>
    <message>
        <source>Skipped {} repeated header row(s).</source>
        <translation>已跳过 {} 行重复的表头。</translation>
    </message>
    <message>
        <source>Set aside {} total row(s) ({}), confirmed by adding up.</source>
        <translation>已排除 {0} 行合计（{1:words}），已通过求和核实。</translation>
    </message>
    <message>
        <source>Set aside {} summary row(s) ({}) labelled like {}, though adding up does not confirm it.</source>
        <translation>已排除 {0} 行标有 {2} 之类字样的汇总（{1:words}），但求和未能核实。</translation>
    </message>
    <message>
        <source>Kept {}, labelled like {}: no rows add up to it.</source>
        <translation>已保留标有 {1} 之类字样的行（{0:words}）：没有哪些行加起来与它相等。</translation>
    </message>
    <message>
        <source>{} could not be read; it may be damaged. ({})</source>
        <translation>无法读取 {}，它可能已损坏。（{}）</translation>
    </message>
    <message>
        <source>The disk is full, so {} was not imported.</source>
        <translation>磁盘已满，{} 没有导入。</translation>
    </message>
    <message>
        <source>{} is too large to import. Split it, or leave out some columns.</source>
        <translation>{} 太大，无法导入。请拆分，或去掉一些列。</translation>
    </message>
    <message>
        <source>{} has a row of more than 16 MB. A quotation mark may have been left open.</source>
        <translation>{} 中有超过 16 MB 的行，可能有引号没有闭合。</translation>
    </message>
    <message>
        <source>Named it {}, because {} was taken.</source>
        <translation>{1} 已被占用，因此命名为 {0}。</translation>
    </message>
    <message>
        <source>There is no tool /{}.</source>
        <translation>没有工具 /{}。</translation>
    </message>
    <message>
        <source>Did you mean /{}?</source>
        <translation>你是指 /{} 吗？</translation>
    </message>
    <message>
        <source>A query must read one of the tables, and hold no typed-in rows.</source>
        <translation>查询必须读取某张表，且不能包含直接写入的行。</translation>
    </message>
    <message>
        <source>The query names a column that the tables don&apos;t have.</source>
        <translation>查询用到了表中没有的列。</translation>
    </message>
    <message>
        <source>kind must be one of {}.</source>
        <translation>kind 必须是 {} 之一。</translation>
    </message>
    <message>
        <source>The query gives more than {} rows. Sum them up in the query.</source>
        <translation>查询的结果超过 {} 行。请在查询中先汇总。</translation>
    </message>
    <message>
        <source>The server&apos;s reply is not JSON.</source>
        <translation>服务器的响应不是 JSON。</translation>
    </message>
    <message>
        <source>There is no tool &quot;{}&quot;. There are {}.</source>
        <translation>没有工具“{}”。现有的工具：{}。</translation>
    </message>
    <message>
        <source>{} has no setting &quot;{}&quot;. It has {}.</source>
        <translation>{} 没有设置项“{}”。现有的设置项：{}。</translation>
    </message>
    <message>
        <source>Can&apos;t save the tools&apos; settings in {}: {}.</source>
        <translation>无法把工具设置保存到 {0}：{1:words}。</translation>
    </message>
    <message>
        <source>The tool {} is off. Turn it on under Tools.</source>
        <translation>工具 {} 已关闭。请在“工具”中开启。</translation>
    </message>
    <message>
        <source>Another tool is named {}. Rename this function.</source>
        <translation>已有名为 {} 的工具。请重命名这个函数。</translation>
    </message>
    <message>
        <source>Give {} its {} first.</source>
        <translation>请先填写 {} 的 {}。</translation>
    </message>
    <message>
        <source>The tool {} ended without a result that could be read.</source>
        <translation>工具 {} 已结束，但没有给出可读取的结果。</translation>
    </message>
    <message>
        <source>The tool {} was stopped at the limit of {} seconds.</source>
        <translation>工具 {} 达到 {} 秒的时限，已停止。</translation>
    </message>
    <message>
        <source>A tool can&apos;t open connections or start programs itself. Give it a `web: Web` parameter.</source>
        <translation>工具不能自行建立连接或启动程序。请为它加上 `web: Web` 参数。</translation>
    </message>
    <message>
        <source>The tool {} failed: {}: {}</source>
        <translation>工具 {} 出错：{}：{}</translation>
    </message>
    <message>
        <source>Planning</source>
        <translation>正在规划步骤</translation>
    </message>
    <message>
        <source>The message has {} steps; the limit is {}. Ask it in parts.</source>
        <translation>这条消息有 {} 个步骤，上限为 {} 个。请分几次提问。</translation>
    </message>
    <message>
        <source>This step compares the earlier result with the rest, so it has to name that result.</source>
        <translation>这一步要把之前的结果与其余部分比较，因此必须指明那个结果。</translation>
    </message>
    <message>
        <source>This step reads no table that the earlier result could narrow.</source>
        <translation>这一步读取的表都无法用之前的结果来筛选。</translation>
    </message>
    <message>
        <source>Planning again</source>
        <translation>正在重新规划</translation>
    </message>
    <message>
        <source>End the name {} with the format to write: .{}.</source>
        <translation>请在文件名 {} 后加上要保存的格式：.{}。</translation>
    </message>
    <message>
        <source>There is no folder {} to save {} in.</source>
        <translation>文件夹 {} 不存在，无法保存 {}。</translation>
    </message>
    <message>
        <source>There is no chart to save.</source>
        <translation>没有可保存的图表。</translation>
    </message>
    <message>
        <source>There are no answers to save yet.</source>
        <translation>还没有可保存的回答。</translation>
    </message>
    <message>
        <source>Only the first rows of this result were kept, and no query gives the rest. Narrow it first.</source>
        <translation>这个结果只保留了前面的行，也没有查询能取得其余的行。请先缩小范围。</translation>
    </message>
    <message>
        <source>Tallyroom ran into a fault of its own while drawing, so nothing was saved.</source>
        <translation>Tallyroom 在绘制时自身出了故障，因此没有保存。</translation>
    </message>
    <message>
        <source>There are no rows to save. Save it as PDF, DOCX or HTML instead.</source>
        <translation>没有可保存的行。请改存为 PDF、DOCX 或 HTML。</translation>
    </message>
    <message>
        <source>The pages could not be drawn. {}</source>
        <translation>无法绘制页面。{0:words}</translation>
    </message>
    <message>
        <source>The table&apos;s columns have changed since this answer. Run it again, then save it.</source>
        <translation>得到这个回答之后，表的列有了变化。请重新运行后再保存。</translation>
    </message>
    <message>
        <source>A CSV file holds one result, so it has the last of {}. An xlsx file holds them all.</source>
        <translation>CSV 文件只能容纳一个结果，因此只保存了 {} 个中的最后一个。xlsx 文件可以全部保存。</translation>
    </message>
    <message>
        <source>Drawing needs the libraries that the window does, though not a screen.</source>
        <translation>绘制需要与窗口相同的系统库，但不需要屏幕。</translation>
    </message>
    <message>
        <source>The address needs {term} in it, as in https://example.org/products/{term}.</source>
        <translation>地址中需要包含 {term}，例如 https://example.org/products/{term}。</translation>
    </message>
    <message>
        <source>The API answered with status {}.</source>
        <translation>接口返回了状态码 {}。</translation>
    </message>
    <message>
        <source>The server refuses JSON results. Add json under search.formats in its settings.yml.</source>
        <translation>服务器拒绝返回 JSON 结果。请在它的 settings.yml 中，把 json 加到 search.formats 下。</translation>
    </message>
    <message>
        <source>The search server answered with status {}.</source>
        <translation>搜索服务器返回了状态码 {}。</translation>
    </message>
    <message>
        <source>Reading the documents</source>
        <translation>正在读取文档</translation>
    </message>
    <message>
        <source>Reading the list of tables</source>
        <translation>正在读取表格列表</translation>
    </message>
    <message>
        <source>Reading the passages</source>
        <translation>正在阅读相关段落</translation>
    </message>
    <message>
        <source>Reading the question</source>
        <translation>正在理解问题</translation>
    </message>
    <message>
        <source>Reading the values in the tables</source>
        <translation>正在读取表格中的值</translation>
    </message>
    <message>
        <source>Refreshing the dashboard</source>
        <translation>正在刷新看板</translation>
    </message>
    <message>
        <source>Running the code</source>
        <translation>正在运行代码</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>正在保存</translation>
    </message>
    <message>
        <source>Searching the documents</source>
        <translation>正在检索文档</translation>
    </message>
    <message>
        <source>Summarising</source>
        <translation>正在总结</translation>
    </message>
    <message>
        <source>The model had stopped. Starting it again</source>
        <translation>模型已停止，正在重新启动</translation>
    </message>
    <message>
        <source>Waiting for another import</source>
        <translation>正在等待另一项导入</translation>
    </message>
    <message>
        <source>Weighing other readings</source>
        <translation>正在权衡其他理解</translation>
    </message>
    <message>
        <source>Wording the answer</source>
        <translation>正在组织回答</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在生成</translation>
    </message>
    <message>
        <source>Writing code</source>
        <translation>正在编写代码</translation>
    </message>
    <message>
        <source>Writing rows</source>
        <translation>正在写入行</translation>
    </message>
    <message>
        <source>Writing the report</source>
        <translation>正在撰写报告</translation>
    </message>
    <message>
        <source>Asking {}</source>
        <translation>正在查询 {}</translation>
    </message>
    <message>
        <source>Connecting to {}</source>
        <translation>正在连接 {}</translation>
    </message>
    <message>
        <source>Copying {}</source>
        <translation>正在复制 {}</translation>
    </message>
    <message>
        <source>Downloading {}</source>
        <translation>正在下载 {}</translation>
    </message>
    <message>
        <source>Reading the tables of {}</source>
        <translation>正在读取 {} 中的表格</translation>
    </message>
    <message>
        <source>Reading {}: page {} of {}</source>
        <translation>正在读取 {}：第 {} 页，共 {} 页</translation>
    </message>
    <message>
        <source>Reading {}</source>
        <translation>正在读取 {}</translation>
    </message>
    <message>
        <source>Step {} of {}</source>
        <translation>第 {} 步，共 {} 步</translation>
    </message>
    <message>
        <source>Tidying {}</source>
        <translation>正在整理 {}</translation>
    </message>
    <message>
        <source>Waiting for {}</source>
        <translation>正在等待 {}</translation>
    </message>
    <message>
        <source>Writing rows: {}</source>
        <translation>正在写入行：{}</translation>
    </message>
    <message>
        <source>Ollama on this computer</source>
        <translation>本机的 Ollama</translation>
    </message>
    <message>
        <source>Cancel a query</source>
        <translation>取消查询</translation>
    </message>
    <message>
        <source>Connect to {}</source>
        <translation>连接 {}</translation>
    </message>
    <message>
        <source>Download {}</source>
        <translation>下载 {}</translation>
    </message>
    <message>
        <source>the recommended model, for English and Chinese.</source>
        <translation>推荐的模型，支持中文和英文。</translation>
    </message>
    <message>
        <source>small and quick, but weak at Chinese.</source>
        <translation>小而快，但中文较弱。</translation>
    </message>
    <message>
        <source>the search model, which finds passages by meaning as well as by words.</source>
        <translation>检索模型，既按字词也按语义查找段落。</translation>
    </message>
    <message>
        <source>Day first: 01/02/2024 is 1 February</source>
        <translation>日在前：01/02/2024 是 2 月 1 日</translation>
    </message>
    <message>
        <source>Describes how a column&apos;s values are spread: mean, median, variance, standard deviation, quartiles, percentiles.</source>
        <translation>描述一列数值的分布：均值、中位数、方差、标准差、四分位数、百分位数。</translation>
    </message>
    <message>
        <source>Gives the growth rate of each period on the one before, and on the same period a year earlier.</source>
        <translation>给出每个时期的环比和同比增长率。</translation>
    </message>
    <message>
        <source>Smooths a figure over time with a moving (rolling) average of the last few periods.</source>
        <translation>用最近几个时期的移动平均来平滑一个指标。</translation>
    </message>
    <message>
        <source>Gives each category&apos;s share of the total, and how few make up most of it (Pareto, 80/20, concentration).</source>
        <translation>给出各类别在总量中的占比，以及多少个类别占了大头（帕累托、二八法则、集中度）。</translation>
    </message>
    <message>
        <source>Measures how strongly two numeric columns are related, or rise and fall together.</source>
        <translation>衡量两个数值列的相关程度，即是否同涨同跌。</translation>
    </message>
    <message>
        <source>Fits a linear or multiple regression: how much a numeric outcome changes with each of one or more columns.</source>
        <translation>拟合线性或多元回归：一个数值结果随一列或多列变化多少。</translation>
    </message>
    <message>
        <source>Fits a logistic regression: how the odds of a yes-or-no outcome change with each of one or more columns.</source>
        <translation>拟合逻辑回归：“是或否”的结果的几率如何随一列或多列变化。</translation>
    </message>
    <message>
        <source>Tests whether groups differ significantly or only by chance: t-test, Mann-Whitney, ANOVA or chi-square.</source>
        <translation>检验各组之间的差异是显著的还是偶然的：t 检验、曼-惠特尼检验、方差分析或卡方检验。</translation>
    </message>
    <message>
        <source>Finds the rows whose value is unusual: outliers and anomalies, far from the rest.</source>
        <translation>找出数值异常的行，即远离其余数据的离群值。</translation>
    </message>
    <message>
        <source>Tests whether a figure is rising or falling in the long run, and whether it has a seasonal pattern.</source>
        <translation>检验一个指标长期是上升还是下降，以及是否有季节性。</translation>
    </message>
    <message>
        <source>Forecasts a figure for future periods, with a range and the error that the method made on past periods.</source>
        <translation>预测一个指标未来几个时期的值，并给出范围和该方法在过去各期的误差。</translation>
    </message>
    <message>
        <source>Says how much a figure changed between two periods and why: which categories account for the rise or fall.</source>
        <translation>说明一个指标在两个时期之间变化了多少以及原因：哪些类别带来了增减。</translation>
    </message>
    <message>
        <source>Works out arithmetic on numbers that the message itself gives, exactly: &quot;17% of 2,340&quot;, &quot;(120 + 80) / 3&quot;.</source>
        <translation>对消息中给出的数字做精确计算，例如“2340 的 17%”“(120 + 80) / 3”。</translation>
    </message>
    <message>
        <source>Writes and runs a short program in a sandbox, for a calculation that no other tool covers.</source>
        <translation>在沙箱中编写并运行一小段程序，完成其他工具做不了的计算。</translation>
    </message>
    <message>
        <source>Answers in several steps, each of which may build on an earlier result.</source>
        <translation>分几步回答，每一步都可以利用之前的结果。</translation>
    </message>
    <message>
        <source>Looks up one name or code in an HTTP API that answers with JSON.</source>
        <translation>在返回 JSON 的 HTTP 接口中查询一个名称或编号。</translation>
    </message>
    <message>
        <source>Searches the web through a SearXNG server, and answers from the results.</source>
        <translation>通过 SearXNG 服务器搜索网页，并根据结果回答。</translation>
    </message>
    <message>
        <source>Address, with {term} where the name or code goes</source>
        <translation>地址，用 {term} 表示名称或编号的位置</translation>
    </message>
    <message>
        <source>Header to send, if any, such as X-Api-Key: 1234</source>
        <translation>要发送的请求头（可选），例如 X-Api-Key: 1234</translation>
    </message>
    <message>
        <source>More keywords that call it, with commas between</source>
        <translation>触发它的其他关键词，用逗号分隔</translation>
    </message>
    <message>
        <source>Address of your SearXNG server</source>
        <translation>你的 SearXNG 服务器地址</translation>
    </message>
    <message>
        <source>Month first: 01/02/2024 is 2 January</source>
        <translation>月在前：01/02/2024 是 1 月 2 日</translation>
    </message>
    <message>
        <source>Year first: 01/02/03 is 3 February 2001</source>
        <translation>年在前：01/02/03 是 2001 年 2 月 3 日</translation>
    </message>
    <message>
        <source>Decimal point: 1,234 is 1234, and 1.234 is a little over 1</source>
        <translation>句点是小数点：1,234 是 1234，1.234 略大于 1</translation>
    </message>
    <message>
        <source>Decimal comma: 1.234 is 1234, and 1,234 is a little over 1</source>
        <translation>逗号是小数点：1.234 是 1234，1,234 略大于 1</translation>
    </message>
    <message>
        <source>Excel day numbers, counted from 1900</source>
        <translation>Excel 日期序号，自 1900 年起算</translation>
    </message>
    <message>
        <source>Excel day numbers, counted from 1904</source>
        <translation>Excel 日期序号，自 1904 年起算</translation>
    </message>
    <message>
        <source>Treat spellings that differ only in case, width or a final stop as one</source>
        <translation>合并仅大小写、全半角或末尾句点不同的写法</translation>
    </message>
    <message>
        <source>Keep every spelling apart</source>
        <translation>保留每一种写法</translation>
    </message>
    <message>
        <source>the order of day and month</source>
        <translation>日月顺序</translation>
    </message>
    <message>
        <source>the decimal mark</source>
        <translation>小数点符号</translation>
    </message>
    <message>
        <source>Read the text as {}.</source>
        <translation>已按 {} 编码读取。</translation>
    </message>
    <message>
        <source>day</source>
        <translation>日</translation>
    </message>
    <message>
        <source>month</source>
        <translation>月</translation>
    </message>
    <message>
        <source>year</source>
        <translation>年</translation>
    </message>
    <message>
        <source>Read {} as {}, with {}.</source>
        <translation>已将 {0:list} 读作{1:words}（{2:words}）。</translation>
    </message>
    <message>
        <source>Read {} as {}.</source>
        <translation>已将 {0:list} 读作{1:words}。</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>The tool {}</source>
        <translation>工具 {}</translation>
    </message>
    <message>
        <source>day-first</source>
        <translation>日在前</translation>
    </message>
    <message>
        <source>month-first</source>
        <translation>月在前</translation>
    </message>
    <message>
        <source>year-first</source>
        <translation>年在前</translation>
    </message>
    <message>
        <source>decimal-point</source>
        <translation>句点为小数点</translation>
    </message>
    <message>
        <source>decimal-comma</source>
        <translation>逗号为小数点</translation>
    </message>
    <message>
        <source>Read {} as dates {}.</source>
        <translation>已将 {0:list} 读作日期（{1:words}）。</translation>
    </message>
    <message>
        <source>with the {} first</source>
        <translation>{0:words}在前</translation>
    </message>
    <message>
        <source>quarter</source>
        <translation>季度</translation>
    </message>
    <message>
        <source>from Excel&apos;s day numbers</source>
        <translation>由 Excel 的日期序号换算</translation>
    </message>
    <message>
        <source>in UTC</source>
        <translation>按 UTC</translation>
    </message>
    <message>
        <source>taking years 69 to 99 as 19xx</source>
        <translation>69 至 99 年视为 19xx 年</translation>
    </message>
    <message>
        <source>numbers in {}</source>
        <translation>以 {} 为单位的数字</translation>
    </message>
    <message>
        <source>dollars</source>
        <translation>美元</translation>
    </message>
    <message>
        <source>euros</source>
        <translation>欧元</translation>
    </message>
    <message>
        <source>pounds</source>
        <translation>英镑</translation>
    </message>
    <message>
        <source>rupees</source>
        <translation>卢比</translation>
    </message>
    <message>
        <source>yuan</source>
        <translation>人民币</translation>
    </message>
    <message>
        <source>yuan or yen</source>
        <translation>人民币或日元</translation>
    </message>
    <message>
        <source>percentages (57% is 0.57)</source>
        <translation>百分比（57% 即 0.57）</translation>
    </message>
    <message>
        <source>a decimal comma</source>
        <translation>逗号为小数点</translation>
    </message>
    <message>
        <source>negatives in brackets</source>
        <translation>括号表示负数</translation>
    </message>
    <message>
        <source>words such as 万 or million multiplied out</source>
        <translation>“万”等单位已换算</translation>
    </message>
    <message>
        <source>footnote marks left out</source>
        <translation>已去掉脚注标记</translation>
    </message>
    <message>
        <source>Kept {} as text, so that codes such as {} stay whole.</source>
        <translation>已将 {0:list} 保留为文本，使 {1} 这类编号保持完整。</translation>
    </message>
    <message>
        <source>Kept {} as text, like the column that it is linked to.</source>
        <translation>已将 {} 保留为文本，与它关联的列一致。</translation>
    </message>
    <message>
        <source>Took {} to mean no value in {}.</source>
        <translation>已将 {1:list} 中的 {0:list} 视为空值。</translation>
    </message>
    <message>
        <source>Merged spellings in {}, such as {}.</source>
        <translation>已合并 {0} 中的不同写法，例如 {1:list}。</translation>
    </message>
    <message>
        <source>Found no header row, so the columns are numbered.</source>
        <translation>未找到表头，各列按序号命名。</translation>
    </message>
    <message>
        <source>It has a header but no rows.</source>
        <translation>只有表头，没有数据行。</translation>
    </message>
    <message>
        <source>Hid {} from the model at import, as passwords or keys.</source>
        <translation>{0:list} 像是密码或密钥，导入时已对模型隐藏。</translation>
    </message>
    <message>
        <source>Taken from {}.</source>
        <translation>取自 {0:list}。</translation>
    </message>
    <message>
        <source>Recognised the text in the pictures of {}; it may have mistakes.</source>
        <translation>已识别 {0:list} 图片中的文字，可能有误。</translation>
    </message>
    <message>
        <source>Texts that a spreadsheet would run as formulas now start with an apostrophe: {}.</source>
        <translation>有 {} 处文本会被当作公式执行，已在开头加上单引号。</translation>
    </message>
    <message>
        <source>Numbers with more digits than Excel keeps were written as text.</source>
        <translation>位数超出 Excel 精度的数字已写为文本。</translation>
    </message>
</context>
<context>
    <name>Evidence</name>
    <message>
        <source>Figure</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Affected rows</source>
        <translation>受影响的行</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Sources ({})</source>
        <translation>出处（{}）</translation>
    </message>
    <message>
        <source>Nearest passages ({})</source>
        <translation>最接近的段落（{}）</translation>
    </message>
    <message>
        <source>This query gives the rows that were worked on.</source>
        <translation>此查询给出参与计算的行。</translation>
    </message>
</context>
<context>
    <name>Export</name>
    <message>
        <source>PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>Word document</source>
        <translation>Word 文档</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel 工作簿</translation>
    </message>
    <message>
        <source>CSV file</source>
        <translation>CSV 文件</translation>
    </message>
    <message>
        <source>Saved {}.</source>
        <translation>已保存 {}。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
</context>
<context>
    <name>ExtractionDialog</name>
    <message>
        <source>A table from documents</source>
        <translation>从文档生成的表格</translation>
    </message>
</context>
<context>
    <name>FilterForm</name>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>contains</source>
        <translation>包含</translation>
    </message>
    <message>
        <source>is on or after</source>
        <translation>不早于</translation>
    </message>
    <message>
        <source>is on or before</source>
        <translation>不晚于</translation>
    </message>
    <message>
        <source>is at least</source>
        <translation>不小于</translation>
    </message>
    <message>
        <source>is at most</source>
        <translation>不大于</translation>
    </message>
    <message>
        <source>is</source>
        <translation>等于</translation>
    </message>
    <message>
        <source>is not</source>
        <translation>不等于</translation>
    </message>
    <message>
        <source>is empty</source>
        <translation>为空</translation>
    </message>
    <message>
        <source>is not empty</source>
        <translation>不为空</translation>
    </message>
    <message>
        <source>YYYY-MM-DD</source>
        <translation>年-月-日，如 2025-03-31</translation>
    </message>
    <message>
        <source>Type a date, such as 2025-03-31.</source>
        <translation>请输入日期，例如 2025-03-31。</translation>
    </message>
    <message>
        <source>Type a number, such as 1250.5.</source>
        <translation>请输入数字，例如 1250.5。</translation>
    </message>
</context>
<context>
    <name>Fit</name>
    <message>
        <source>{summary} {size}, under the {licence} licence.</source>
        <translation>{summary}{size}，{licence} 许可证。</translation>
    </message>
    <message>
        <source>{title}: {facts} It comes from huggingface.co ({repository}). None of your data is sent.</source>
        <translation>{title}：{facts}下载自 huggingface.co（{repository}），不会发送你的任何数据。</translation>
    </message>
</context>
<context>
    <name>Footer</name>
    <message>
        <source>More about this answer</source>
        <translation>此回答的更多操作</translation>
    </message>
    <message>
        <source>From your tables</source>
        <translation>来自你的表格</translation>
    </message>
    <message>
        <source>Use the tables</source>
        <translation>用表格回答</translation>
    </message>
    <message>
        <source>Worked out by a tool</source>
        <translation>由工具算出</translation>
    </message>
    <message>
        <source>Use statistics</source>
        <translation>用统计工具</translation>
    </message>
    <message>
        <source>Drawn from your tables</source>
        <translation>根据你的表格绘制</translation>
    </message>
    <message>
        <source>Draw a chart</source>
        <translation>画图表</translation>
    </message>
    <message>
        <source>From your documents</source>
        <translation>来自你的文档</translation>
    </message>
    <message>
        <source>Use the documents</source>
        <translation>用文档回答</translation>
    </message>
    <message>
        <source>From tables and documents</source>
        <translation>来自表格和文档</translation>
    </message>
    <message>
        <source>Use tables and documents</source>
        <translation>用表格和文档回答</translation>
    </message>
    <message>
        <source>About this workspace</source>
        <translation>关于此工作区</translation>
    </message>
    <message>
        <source>Describe the workspace</source>
        <translation>介绍工作区</translation>
    </message>
    <message>
        <source>From the model alone</source>
        <translation>仅来自模型</translation>
    </message>
    <message>
        <source>Just ask the model</source>
        <translation>直接问模型</translation>
    </message>
    <message>
        <source>A report from your tables</source>
        <translation>根据你的表格生成的报告</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>写报告</translation>
    </message>
    <message>
        <source>Needs a table from your documents</source>
        <translation>需要先从文档生成表格</translation>
    </message>
    <message>
        <source>Make a table from them</source>
        <translation>从文档生成表格</translation>
    </message>
    <message>
        <source>A change to your data</source>
        <translation>对数据的修改</translation>
    </message>
    <message>
        <source>Propose a change</source>
        <translation>提出修改</translation>
    </message>
    <message>
        <source>{} instead</source>
        <translation>改为{}</translation>
    </message>
    <message>
        <source>Answer the same question another way</source>
        <translation>换一种方式回答同一个问题</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修正</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Pin to a dashboard</source>
        <translation>固定到看板</translation>
    </message>
    <message>
        <source>Rows to Excel or CSV…</source>
        <translation>数据导出为 Excel 或 CSV…</translation>
    </message>
    <message>
        <source>To PDF, Word or a web page…</source>
        <translation>导出为 PDF、Word 或网页…</translation>
    </message>
    <message>
        <source>See the rows behind it</source>
        <translation>查看明细</translation>
    </message>
    <message>
        <source>Run again on the current data</source>
        <translation>用当前数据重新计算</translation>
    </message>
    <message>
        <source>What the model was sent</source>
        <translation>发送给模型的内容</translation>
    </message>
    <message>
        <source>Answer it another way</source>
        <translation>换一种方式回答</translation>
    </message>
    <message>
        <source>The rows are copied, ready for a spreadsheet</source>
        <translation>已复制，可粘贴到电子表格</translation>
    </message>
    <message>
        <source>The answer is copied</source>
        <translation>已复制回答</translation>
    </message>
    <message>
        <source>Saved as right</source>
        <translation>已存为正确</translation>
    </message>
    <message>
        <source>Click to take it back</source>
        <translation>点击可撤回</translation>
    </message>
    <message>
        <source>Answer such questions this way from now on</source>
        <translation>以后同类问题都这样回答</translation>
    </message>
</context>
<context>
    <name>Frame</name>
    <message>
        <source>Not everything could be deleted</source>
        <translation>部分内容未能删除</translation>
    </message>
    <message>
        <source>Everything is deleted</source>
        <translation>已全部删除</translation>
    </message>
    <message>
        <source>Tallyroom can&apos;t open this workspace</source>
        <translation>Tallyroom 无法打开此工作区</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Another workspace</source>
        <translation>其他工作区</translation>
    </message>
</context>
<context>
    <name>GlossaryDialog</name>
    <message>
        <source>Glossary and examples</source>
        <translation>术语和示例</translation>
    </message>
    <message>
        <source>Glossary</source>
        <translation>术语表</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Saved examples</source>
        <translation>已保存的示例</translation>
    </message>
    <message>
        <source>Teach Tallyroom your words</source>
        <translation>教 Tallyroom 理解你的用语</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
</context>
<context>
    <name>Header</name>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
</context>
<context>
    <name>History</name>
    <message>
        <source>Search conversations</source>
        <translation>搜索对话</translation>
    </message>
    <message>
        <source>Conversations</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>没有匹配的结果。</translation>
    </message>
    <message>
        <source>Your questions will be kept here.</source>
        <translation>你的提问会保存在这里。</translation>
    </message>
</context>
<context>
    <name>Importer</name>
    <message>
        <source>Files…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>A folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>A database server…</source>
        <translation>数据库服务器…</translation>
    </message>
    <message>
        <source>Cells from the clipboard</source>
        <translation>剪贴板中的单元格</translation>
    </message>
    <message>
        <source>The sample data</source>
        <translation>示例数据</translation>
    </message>
    <message>
        <source>Cells and passages…</source>
        <translation>单元格及其出处…</translation>
    </message>
    <message>
        <source>Read again</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>Tables and connection…</source>
        <translation>表和连接…</translation>
    </message>
    <message>
        <source>Copy into the workspace…</source>
        <translation>复制到工作区…</translation>
    </message>
    <message>
        <source>Make a table from documents…</source>
        <translation>从文档生成表格…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Database server</source>
        <translation>数据库服务器</translation>
    </message>
    <message>
        <source>Add spreadsheets, databases or documents</source>
        <translation>添加表格、数据库或文档</translation>
    </message>
    <message>
        <source>Add a folder</source>
        <translation>添加文件夹</translation>
    </message>
    <message>
        <source>Pasted cells</source>
        <translation>粘贴的单元格</translation>
    </message>
    <message>
        <source>Remove {}?</source>
        <translation>移除 {}？</translation>
    </message>
    <message>
        <source>Tallyroom&apos;s copy is deleted, with the answers, saved examples and column notes that came from it. Your own file is not touched.</source>
        <translation>将删除 Tallyroom 的副本，以及由它得出的回答、示例和列说明。你的原文件不受影响。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>{} was not read</source>
        <translation>未能读取 {}</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
</context>
<context>
    <name>Indexing</name>
    <message>
        <source>You can ask meanwhile</source>
        <translation>此时也可以提问</translation>
    </message>
    <message>
        <source>Indexing documents</source>
        <translation>正在为文档建立索引</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>For now, documents are searched by their words alone</source>
        <translation>目前只按字词检索文档</translation>
    </message>
</context>
<context>
    <name>LinksPage</name>
    <message>
        <source>A link tells Tallyroom which rows of two tables belong together.</source>
        <translation>关联告诉 Tallyroom 两张表中哪些行相互对应。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Other table</source>
        <translation>另一张表</translation>
    </message>
    <message>
        <source>Its column</source>
        <translation>该表的列</translation>
    </message>
    <message>
        <source>names a row of</source>
        <translation>对应表</translation>
    </message>
    <message>
        <source>by its</source>
        <translation>中的列</translation>
    </message>
    <message>
        <source>Add link</source>
        <translation>添加关联</translation>
    </message>
    <message>
        <source>This table has no links.</source>
        <translation>此表没有关联。</translation>
    </message>
    <message>
        <source>A new link</source>
        <translation>新建关联</translation>
    </message>
    <message>
        <source>Declared</source>
        <translation>已声明</translation>
    </message>
    <message>
        <source>Found from the values</source>
        <translation>根据数据推断</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>About Tallyroom</source>
        <translation>关于 Tallyroom</translation>
    </message>
    <message>
        <source>New conversation</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Add files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Add cells from the clipboard</source>
        <translation>添加剪贴板中的单元格</translation>
    </message>
    <message>
        <source>Connect a database…</source>
        <translation>连接数据库…</translation>
    </message>
    <message>
        <source>Export the conversation…</source>
        <translation>导出对话…</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Type a question</source>
        <translation>输入问题</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Stop the answer</source>
        <translation>停止回答</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Dashboards</source>
        <translation>看板</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隐私</translation>
    </message>
    <message>
        <source>Show or hide the sidebar</source>
        <translation>显示或隐藏侧栏</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Glossary and examples…</source>
        <translation>术语和示例…</translation>
    </message>
    <message>
        <source>Make a table from documents…</source>
        <translation>从文档生成表格…</translation>
    </message>
    <message>
        <source>Your own tools…</source>
        <translation>自定义工具…</translation>
    </message>
    <message>
        <source>Choose a model…</source>
        <translation>选择模型…</translation>
    </message>
    <message>
        <source>Start a new line in a question</source>
        <translation>在问题中换行</translation>
    </message>
    <message>
        <source>Recall an earlier question</source>
        <translation>调出之前的问题</translation>
    </message>
    <message>
        <source>Take a completion</source>
        <translation>采用补全建议</translation>
    </message>
    <message>
        <source>Run the SQL being edited</source>
        <translation>运行正在编辑的 SQL</translation>
    </message>
    <message>
        <source>Rename a listed conversation</source>
        <translation>重命名列表中的对话</translation>
    </message>
    <message>
        <source>Version {}</source>
        <translation>版本 {}</translation>
    </message>
    <message>
        <source>Ask your data questions, on a model that runs on this computer.</source>
        <translation>用在本机运行的模型，向你的数据提问。</translation>
    </message>
    <message>
        <source>Built with Qt for Python (LGPL), DuckDB and llama.cpp.</source>
        <translation>基于 Qt for Python（LGPL）、DuckDB 和 llama.cpp 构建。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>ModelChooser</name>
    <message>
        <source>There is no model to ask yet.</source>
        <translation>还没有可用的模型。</translation>
    </message>
    <message>
        <source>A model is on its way. Your question will be asked as soon as it is ready.</source>
        <translation>正在准备模型，就绪后会立即回答你的问题。</translation>
    </message>
    <message>
        <source>Your question needs a model. It will be asked as soon as one is ready.</source>
        <translation>这个问题需要模型，模型就绪后会立即回答。</translation>
    </message>
    <message>
        <source>{} could not be downloaded</source>
        <translation>无法下载 {}</translation>
    </message>
    <message>
        <source>Getting ready</source>
        <translation>正在准备</translation>
    </message>
    <message>
        <source>Download {}?</source>
        <translation>下载 {}？</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>For now, documents are searched by their words alone</source>
        <translation>目前只按字词检索文档</translation>
    </message>
    <message>
        <source>The model for searching documents</source>
        <translation>文档检索模型</translation>
    </message>
    <message>
        <source>{cause}

The next one to try is {offer}</source>
        <translation>{cause}

可以改试 {offer}</translation>
    </message>
    <message>
        <source>With it comes {}</source>
        <translation>同时会下载 {}</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>That model can&apos;t be used</source>
        <translation>无法使用该模型</translation>
    </message>
</context>
<context>
    <name>ModelDialog</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Looking for Ollama…</source>
        <translation>正在查找 Ollama…</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>本机已有</translation>
    </message>
    <message>
        <source>To download</source>
        <translation>可下载</translation>
    </message>
    <message>
        <source>In Ollama</source>
        <translation>Ollama 中的模型</translation>
    </message>
    <message>
        <source>For searching documents by meaning</source>
        <translation>用于按语义检索文档</translation>
    </message>
    <message>
        <source>The model turns your question into a query, here on this computer.</source>
        <translation>模型在本机把你的问题转换成查询。</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>A GGUF file…</source>
        <translation>GGUF 文件…</translation>
    </message>
    <message>
        <source>A checkpoint folder…</source>
        <translation>模型权重文件夹…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>No running Ollama with models was found. It isn&apos;t needed.</source>
        <translation>没有找到正在运行且装有模型的 Ollama。没有它也能使用。</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Use {}</source>
        <translation>使用 {}</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>Download {}</source>
        <translation>下载 {}</translation>
    </message>
    <message>
        <source>It needs more memory than this computer has.</source>
        <translation>它所需的内存超过了本机内存。</translation>
    </message>
    <message>
        <source>Choose a sentence-transformers folder</source>
        <translation>选择 sentence-transformers 文件夹</translation>
    </message>
    <message>
        <source>From a folder…</source>
        <translation>从文件夹安装…</translation>
    </message>
    <message>
        <source>It finds passages that use other words.</source>
        <translation>它能找到措辞不同的相关段落。</translation>
    </message>
    <message>
        <source>Choose a model file</source>
        <translation>选择模型文件</translation>
    </message>
    <message>
        <source>Choose a folder with a safetensors checkpoint</source>
        <translation>选择含 safetensors 权重的文件夹</translation>
    </message>
</context>
<context>
    <name>ModelSetup</name>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Other models</source>
        <translation>其他模型</translation>
    </message>
    <message>
        <source>You can add data, browse it and try the suggested questions meanwhile.</source>
        <translation>在此期间，你可以添加和浏览数据，也可以试试推荐的问题。</translation>
    </message>
    <message>
        <source>The model is on its way</source>
        <translation>正在准备模型</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>{model} suits this computer&apos;s {memory} of memory.</source>
        <translation>{model} 适合本机的 {memory} 内存。</translation>
    </message>
    <message>
        <source>{model} is the smallest, and may be slow in this computer&apos;s {memory} of memory.</source>
        <translation>{model} 是最小的模型，在本机的 {memory} 内存下可能较慢。</translation>
    </message>
    <message>
        <source>{title}, {size}, {licence} licence</source>
        <translation>{title}，{size}，{licence} 许可证</translation>
    </message>
    <message>
        <source>The model for searching documents</source>
        <translation>文档检索模型</translation>
    </message>
    <message>
        <source>Download {}</source>
        <translation>下载 {}</translation>
    </message>
    <message>
        <source>From huggingface.co. None of your data is sent.</source>
        <translation>下载自 huggingface.co，不会发送你的任何数据。</translation>
    </message>
    <message>
        <source>Get a model, to ask in your own words</source>
        <translation>获取模型，就能用自己的话提问</translation>
    </message>
</context>
<context>
    <name>NameDialog</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>PageView</name>
    <message>
        <source>Page</source>
        <translation>页</translation>
    </message>
</context>
<context>
    <name>PasswordDialog</name>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Password for {}</source>
        <translation>{} 的密码</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>Pending</name>
    <message>
        <source>Getting ready</source>
        <translation>正在准备</translation>
    </message>
    <message>
        <source>Waiting for the import to finish</source>
        <translation>正在等待导入完成</translation>
    </message>
</context>
<context>
    <name>PinMenu</name>
    <message>
        <source>Pinned to {}</source>
        <translation>已固定到 {}</translation>
    </message>
    <message>
        <source>New dashboard…</source>
        <translation>新建看板…</translation>
    </message>
    <message>
        <source>New dashboard</source>
        <translation>新建看板</translation>
    </message>
    <message>
        <source>My dashboard</source>
        <translation>我的看板</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
</context>
<context>
    <name>PlanPage</name>
    <message>
        <source>What do you want to know? For example: how much did each supplier charge?</source>
        <translation>你想了解什么？例如：每家供应商收了多少钱？</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Propose columns</source>
        <translation>推荐列</translation>
    </message>
    <message>
        <source>Table name</source>
        <translation>表名</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Read the documents</source>
        <translation>读取文档</translation>
    </message>
    <message>
        <source>Change the columns</source>
        <translation>修改列</translation>
    </message>
    <message>
        <source>Make a table from documents</source>
        <translation>从文档生成表格</translation>
    </message>
    <message>
        <source>A column that you change is read again. Your corrections are kept.</source>
        <translation>修改过的列会重新读取，你的更正会保留。</translation>
    </message>
    <message>
        <source>Each document gives one row. A cell is left empty where the document doesn&apos;t say.</source>
        <translation>每份文档生成一行。文档没有提到的内容留空。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Proposing columns</source>
        <translation>正在推荐列</translation>
    </message>
    <message>
        <source>All documents</source>
        <translation>全部文档</translation>
    </message>
    <message>
        <source>Open {}</source>
        <translation>打开 {}</translation>
    </message>
</context>
<context>
    <name>PrivacyPage</name>
    <message>
        <source>This workspace: copies of your data, conversations, the glossary</source>
        <translation>此工作区：数据副本、对话、术语表</translation>
    </message>
    <message>
        <source>For all workspaces: models, tools, preferences, the list of connections</source>
        <translation>所有工作区共用：模型、工具、偏好设置、连接记录</translation>
    </message>
    <message>
        <source>Deletes this workspace&apos;s data, conversations, dashboards, glossary and examples, and the list of connections. Your own files, your models and other workspaces stay.</source>
        <translation>删除此工作区的数据、对话、看板、术语和示例，以及连接记录。你的原文件、模型和其他工作区会保留。</translation>
    </message>
    <message>
        <source>Delete everything…</source>
        <translation>全部删除…</translation>
    </message>
    <message>
        <source>Where it is stored</source>
        <translation>存储位置</translation>
    </message>
    <message>
        <source>Every connection that Tallyroom has made</source>
        <translation>Tallyroom 建立过的全部连接</translation>
    </message>
    <message>
        <source>What the model was sent</source>
        <translation>发送给模型的内容</translation>
    </message>
    <message>
        <source>Delete everything</source>
        <translation>全部删除</translation>
    </message>
    <message>
        <source>Nothing leaves this computer unless you order it. There is no account and no tracking.</source>
        <translation>未经你的指示，任何内容都不会离开本机。没有账号，也没有跟踪。</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隐私</translation>
    </message>
    <message>
        <source>The exact text, for any answer. It is also in each card&apos;s ⋯ menu.</source>
        <translation>可查看任一回答的完整原文，也可从卡片的 ⋯ 菜单打开。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>None so far.</source>
        <translation>暂无。</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>An address that begins with 127. or localhost is this computer.</source>
        <translation>以 127. 或 localhost 开头的地址就是本机。</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Show the text</source>
        <translation>显示原文</translation>
    </message>
    <message>
        <source>Delete everything in “{}”?</source>
        <translation>删除“{}”中的全部内容？</translation>
    </message>
    <message>
        <source>All of its data, conversations, dashboards, glossary and examples go. This can&apos;t be undone.</source>
        <translation>其中的数据、对话、看板、术语和示例都会被删除，且无法撤销。</translation>
    </message>
</context>
<context>
    <name>Problem</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>PromptsDialog</name>
    <message>
        <source>What the model was sent</source>
        <translation>发送给模型的内容</translation>
    </message>
    <message>
        <source>Either it was answered without a model, or no record was kept.</source>
        <translation>回答时没有用到模型，或者没有留下记录。</translation>
    </message>
    <message>
        <source>Nothing is on record for this answer</source>
        <translation>此回答没有相关记录</translation>
    </message>
    <message>
        <source>Request {} of {}</source>
        <translation>第 {} 次请求，共 {} 次</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
</context>
<context>
    <name>Proposal</name>
    <message>
        <source>This change is in force, also after a refresh. Your own file is as it was.</source>
        <translation>此修改已生效，刷新后仍会保留。你的原文件没有改动。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Nothing has changed yet.</source>
        <translation>还没有做任何修改。</translation>
    </message>
    <message>
        <source>Apply the change</source>
        <translation>应用修改</translation>
    </message>
</context>
<context>
    <name>PythonBox</name>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
</context>
<context>
    <name>QuestionBox</name>
    <message>
        <source>Your question</source>
        <translation>你的问题</translation>
    </message>
    <message>
        <source>Ask about your data, in English or 中文</source>
        <translation>用中文或英文向你的数据提问</translation>
    </message>
</context>
<context>
    <name>Reading</name>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>{} was not finished</source>
        <translation>{} 未能完成</translation>
    </message>
</context>
<context>
    <name>ReadingPages</name>
    <message>
        <source>…and {:,} more.</source>
        <translation>……另有 {:,} 条。</translation>
    </message>
    <message>
        <source>It was read as it stands: nothing needed tidying.</source>
        <translation>已按原样读取，无需整理。</translation>
    </message>
    <message>
        <source>Find it for me</source>
        <translation>自动识别</translation>
    </message>
    <message>
        <source>No header</source>
        <translation>没有表头</translation>
    </message>
    <message>
        <source>Row {}</source>
        <translation>第 {} 行</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>表头</translation>
    </message>
    <message>
        <source>1 row tall</source>
        <translation>占 1 行</translation>
    </message>
    <message>
        <source>{} rows tall</source>
        <translation>占 {} 行</translation>
    </message>
    <message>
        <source>Header height</source>
        <translation>表头行数</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>The top of the file, with its header marked. If letters look garbled, try another encoding.</source>
        <translation>这是文件的开头，表头已标出。如果出现乱码，请换一种编码。</translation>
    </message>
    <message>
        <source>title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>note</source>
        <translation>注释</translation>
    </message>
    <message>
        <source>total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>heading</source>
        <translation>小标题</translation>
    </message>
    <message>
        <source>repeated header</source>
        <translation>重复的表头</translation>
    </message>
    <message>
        <source>Count the rows below the header as data after all</source>
        <translation>仍把表头以下的这些行算作数据</translation>
    </message>
    <message>
        <source>These rows of the file are left out of every answer, so that a total is not counted twice.</source>
        <translation>这些行不参与任何回答，以免合计被重复计算。</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>What it says</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>These cells don&apos;t fit their column and count as empty. What was typed is kept beside it.</source>
        <translation>这些单元格与所在列的类型不符，按空值处理。原始内容保存在另一列中。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>As typed</source>
        <translation>原始内容</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>RowsDialog</name>
    <message>
        <source>The rows behind it</source>
        <translation>明细</translation>
    </message>
    <message>
        <source>Finding the rows</source>
        <translation>正在查找明细</translation>
    </message>
</context>
<context>
    <name>RowsPage</name>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>更正</translation>
    </message>
    <message>
        <source>Undo correction</source>
        <translation>撤销更正</translation>
    </message>
    <message>
        <source>Change columns</source>
        <translation>修改列</translation>
    </message>
    <message>
        <source>Read the rest</source>
        <translation>读取其余文档</translation>
    </message>
    <message>
        <source>Ask the question</source>
        <translation>提出这个问题</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Reading the documents</source>
        <translation>正在读取文档</translation>
    </message>
    <message>
        <source>{:,} of {:,} documents read.</source>
        <translation>已读取 {:,} 份文档，共 {:,} 份。</translation>
    </message>
    <message>
        <source>Reading goes on if you close this.</source>
        <translation>关闭此窗口后仍会继续读取。</translation>
    </message>
    <message>
        <source>Select a cell to see its passage, or to correct it.</source>
        <translation>选择单元格可查看出处或更正。</translation>
    </message>
    <message>
        <source>You corrected this cell.</source>
        <translation>你更正过这个单元格。</translation>
    </message>
    <message>
        <source>Nothing was found for this column.</source>
        <translation>没有找到这一列的内容。</translation>
    </message>
    <message>
        <source>Not read yet.</source>
        <translation>尚未读取。</translation>
    </message>
    <message>
        <source>Column profile</source>
        <translation>列概况</translation>
    </message>
</context>
<context>
    <name>Sheet</name>
    <message>
        <source>Rows</source>
        <translation>数据行</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Add data</source>
        <translation>添加数据</translation>
    </message>
    <message>
        <source>New conversation</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Dashboards</source>
        <translation>看板</translation>
    </message>
    <message>
        <source>Glossary and examples</source>
        <translation>术语和示例</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隐私</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>The file has changed</source>
        <translation>文件已更改</translation>
    </message>
    <message>
        <source>All {:,} sources</source>
        <translation>全部 {:,} 个数据源</translation>
    </message>
</context>
<context>
    <name>SourcePage</name>
    <message>
        <source>Reading it again</source>
        <translation>正在重新读取</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>数据行</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>What was done ({:,})</source>
        <translation>处理说明（{:,}）</translation>
    </message>
    <message>
        <source>What was done</source>
        <translation>处理说明</translation>
    </message>
    <message>
        <source>Header and encoding</source>
        <translation>表头和编码</translation>
    </message>
    <message>
        <source>Rows set aside ({:,})</source>
        <translation>已排除的行（{:,}）</translation>
    </message>
    <message>
        <source>Odd cells ({:,})</source>
        <translation>异常单元格（{:,}）</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>关联</translation>
    </message>
    <message>
        <source>Changes ({:,})</source>
        <translation>修改（{:,}）</translation>
    </message>
    <message>
        <source>From {}</source>
        <translation>来自 {}</translation>
    </message>
    <message>
        <source>{:,} columns</source>
        <translation>{:,} 列</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Actions for {}</source>
        <translation>{} 的操作</translation>
    </message>
    <message>
        <source>A question of my own, about this source only</source>
        <translation>自己提问，只针对此数据源</translation>
    </message>
</context>
<context>
    <name>SqlBox</name>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
</context>
<context>
    <name>SqlEditor</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Run once</source>
        <translation>运行一次</translation>
    </message>
    <message>
        <source>A saved query becomes the way to answer this question.</source>
        <translation>保存后，这个问题以后都用此查询回答。</translation>
    </message>
    <message>
        <source>Run and save</source>
        <translation>运行并保存</translation>
    </message>
    <message>
        <source>Edit and run again</source>
        <translation>编辑并重新运行</translation>
    </message>
</context>
<context>
    <name>Suggestions</name>
    <message>
        <source>Summarise “{}”</source>
        <translation>总结《{}》</translation>
    </message>
    <message>
        <source>Which documents are there?</source>
        <translation>有哪些文档？</translation>
    </message>
</context>
<context>
    <name>Summary</name>
    <message>
        <source>{:,} documents</source>
        <translation>{:,} 份文档</translation>
    </message>
    <message>
        <source>1 document</source>
        <translation>1 份文档</translation>
    </message>
    <message>
        <source>{:,} pages</source>
        <translation>{:,} 页</translation>
    </message>
    <message>
        <source>{:,} tables</source>
        <translation>{:,} 张表</translation>
    </message>
    <message>
        <source>about {}</source>
        <translation>约 {}</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>As of {}</source>
        <translation>截至 {}</translation>
    </message>
</context>
<context>
    <name>TablePicker</name>
    <message>
        <source>Find a table</source>
        <translation>查找表</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>{ticked:,} of {total:,} chosen</source>
        <translation>已选 {ticked:,} 张，共 {total:,} 张</translation>
    </message>
</context>
<context>
    <name>TextView</name>
    <message>
        <source>Text of the document</source>
        <translation>文档正文</translation>
    </message>
    <message>
        <source>This page has no text.</source>
        <translation>此页没有文字。</translation>
    </message>
</context>
<context>
    <name>Tile</name>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>Alt with an arrow key moves it, W changes its width, Delete removes it.</source>
        <translation>Alt 加方向键可移动，W 切换宽度，Delete 移除。</translation>
    </message>
    <message>
        <source>Options for this pin</source>
        <translation>卡片选项</translation>
    </message>
    <message>
        <source>Not refreshed, so this is the earlier result. {}</source>
        <translation>未能刷新，这是之前的结果。{}</translation>
    </message>
    <message>
        <source>Make narrow</source>
        <translation>变窄</translation>
    </message>
    <message>
        <source>Make wide</source>
        <translation>变宽</translation>
    </message>
    <message>
        <source>Move earlier</source>
        <translation>前移</translation>
    </message>
    <message>
        <source>Move later</source>
        <translation>后移</translation>
    </message>
    <message>
        <source>Rows to Excel or CSV…</source>
        <translation>数据导出为 Excel 或 CSV…</translation>
    </message>
    <message>
        <source>Remove from the dashboard</source>
        <translation>从看板中移除</translation>
    </message>
    <message>
        <source>Unsure: check the reading</source>
        <translation>不太确定：请核对计算说明</translation>
    </message>
</context>
<context>
    <name>ToolsDialog</name>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Tallyroom picks a tool when a question needs one. To choose it yourself, type / and its name.</source>
        <translation>问题需要时，Tallyroom 会自动选用工具。要自己指定，请输入 / 和工具名。</translation>
    </message>
    <message>
        <source>Open my tools folder</source>
        <translation>打开我的工具文件夹</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新扫描</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Yours, and examples</source>
        <translation>你的工具和示例</translation>
    </message>
    <message>
        <source>Built in</source>
        <translation>内置工具</translation>
    </message>
</context>
<context>
    <name>Turns</name>
    <message>
        <source>Show earlier answers</source>
        <translation>显示更早的回答</translation>
    </message>
</context>
<context>
    <name>Viewer</name>
    <message>
        <source>Open original</source>
        <translation>打开原文件</translation>
    </message>
    <message>
        <source>Page number</source>
        <translation>页码</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Back to the passage</source>
        <translation>回到引用段落</translation>
    </message>
    <message>
        <source>Show text</source>
        <translation>显示文字</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>幻灯片</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>of {:,}</source>
        <translation>/ {:,}</translation>
    </message>
    <message>
        <source>The original has been moved or deleted. This is its text as it was read.</source>
        <translation>原文件已被移动或删除。这是当时读取的文字。</translation>
    </message>
    <message>
        <source>The original has changed. This is its text as it was read.</source>
        <translation>原文件已更改。这是当时读取的文字。</translation>
    </message>
    <message>
        <source>The document no longer has this passage: “{}”</source>
        <translation>文档中已没有这段话：“{}”</translation>
    </message>
    <message>
        <source>Show page</source>
        <translation>显示页面</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>Ask your spreadsheets and documents</source>
        <translation>向你的表格和文档提问</translation>
    </message>
    <message>
        <source>Your data and your questions stay on this computer.</source>
        <translation>你的数据和问题都留在本机。</translation>
    </message>
    <message>
        <source>Add your files</source>
        <translation>添加文件</translation>
    </message>
    <message>
        <source>Try the sample data</source>
        <translation>试用示例数据</translation>
    </message>
    <message>
        <source>Connect a database</source>
        <translation>连接数据库</translation>
    </message>
    <message>
        <source>Or drop Excel, CSV, PDF, Word or database files, or a folder, anywhere here.</source>
        <translation>也可以把 Excel、CSV、PDF、Word、数据库文件或文件夹拖到这里。</translation>
    </message>
    <message>
        <source>What would you like to know?</source>
        <translation>你想了解什么？</translation>
    </message>
    <message>
        <source>Every answer shows how it was worked out.</source>
        <translation>每个回答都会说明是怎么得出的。</translation>
    </message>
</context>
<context>
    <name>Window</name>
    <message>
        <source>Drop to add to your data</source>
        <translation>松开即可添加</translation>
    </message>
</context>
<context>
    <name>Working</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
</context>
<context>
    <name>Workspaces</name>
    <message>
        <source>My workspace</source>
        <translation>我的工作区</translation>
    </message>
    <message>
        <source>New workspace…</source>
        <translation>新建工作区…</translation>
    </message>
    <message>
        <source>A workspace in a folder of my choice…</source>
        <translation>使用指定文件夹中的工作区…</translation>
    </message>
    <message>
        <source>Name the new workspace</source>
        <translation>为新工作区命名</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>Choose a workspace, or an empty folder</source>
        <translation>选择工作区或空文件夹</translation>
    </message>
</context>
<context>
    <name>_Behind</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>_Card</name>
    <message>
        <source>On</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>Use {}</source>
        <translation>使用 {}</translation>
    </message>
    <message>
        <source>Uses the network. You approve each request first</source>
        <translation>会联网，每次请求都需要你先批准</translation>
    </message>
</context>
<context>
    <name>_Cells</name>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
</context>
<context>
    <name>_Columns</name>
    <message>
        <source>Describe a column whose name doesn&apos;t say what it holds, or that you call otherwise.</source>
        <translation>如果列名看不出内容，或者你对它另有叫法，可以在这里说明。</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Other names, with commas between them</source>
        <translation>别名，用逗号分隔</translation>
    </message>
</context>
<context>
    <name>_Examples</name>
    <message>
        <source>Answers that you marked as right or fixed. Each also serves other values and periods.</source>
        <translation>你标为正确或修正过的回答。换成其他值或时间段时同样适用。</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
</context>
<context>
    <name>_Histogram</name>
    <message>
        <source>How the values are spread</source>
        <translation>取值分布</translation>
    </message>
</context>
<context>
    <name>_Line</name>
    <message>
        <source>Column name</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>What it holds</source>
        <translation>这一列的内容</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Yes or no</source>
        <translation>是或否</translation>
    </message>
    <message>
        <source>Choices</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Remove this column</source>
        <translation>移除此列</translation>
    </message>
    <message>
        <source>Any text</source>
        <translation>任意文本</translation>
    </message>
</context>
<context>
    <name>_Page</name>
    <message>
        <source>Entries</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Discard my changes</source>
        <translation>放弃更改</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Nothing here yet</source>
        <translation>暂无内容</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
</context>
<context>
    <name>_Terms</name>
    <message>
        <source>profit</source>
        <translation>利润</translation>
    </message>
    <message>
        <source>revenue minus cost</source>
        <translation>销售额减去成本</translation>
    </message>
    <message>
        <source>Say what the words of your trade mean in terms of your columns.</source>
        <translation>用表中的列来解释你所在行业的用语。</translation>
    </message>
    <message>
        <source>Word</source>
        <translation>词语</translation>
    </message>
    <message>
        <source>What it means</source>
        <translation>含义</translation>
    </message>
</context>
</TS>
