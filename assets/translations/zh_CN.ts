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
        <source>Remove the filter {}</source>
        <translation>移除筛选条件 {}</translation>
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
        <source>Remove the filter {}</source>
        <translation>移除筛选条件 {}</translation>
    </message>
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
        <source>Show earlier answers</source>
        <translation>显示更早的回答</translation>
    </message>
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
        <source>Converting the model</source>
        <translation>正在转换模型</translation>
    </message>
    <message>
        <source>Copying the model</source>
        <translation>正在复制模型</translation>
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
        <source>Looking at the tables</source>
        <translation>正在查看表格</translation>
    </message>
    <message>
        <source>Looking for links</source>
        <translation>正在查找表间关联</translation>
    </message>
    <message>
        <source>Planning</source>
        <translation>正在规划步骤</translation>
    </message>
    <message>
        <source>Planning again</source>
        <translation>正在重新规划</translation>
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
        <source>{} is ambiguous: nothing in it settles {} of values such as {}. Until you choose {}, it is read as {}.</source>
        <translation>{0} 有歧义：无法确定 {2} 这类值的{1}，请选择一种读法。</translation>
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
        <source>Read {} as dates.</source>
        <translation>已将 {} 读作日期。</translation>
    </message>
    <message>
        <source>Read {} as dates with the {} first.</source>
        <translation>已将 {} 读作日期（{}在前）。</translation>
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
        <source>Read rows {} to {} as one header.</source>
        <translation>已将第 {} 至 {} 行合为表头。</translation>
    </message>
    <message>
        <source>Read {} as {}, with {}.</source>
        <translation>已将 {} 读作{}（{}）。</translation>
    </message>
    <message>
        <source>Read {} as {}.</source>
        <translation>已将 {} 读作{}。</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>数字</translation>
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
        <source>commas between thousands</source>
        <translation>逗号为千位分隔符</translation>
    </message>
    <message>
        <source>points between thousands</source>
        <translation>句点为千位分隔符</translation>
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
        <translation>已将 {} 保留为文本，使 {} 这类编号保持完整。</translation>
    </message>
    <message>
        <source>Kept {} as text, like the column that it is linked to.</source>
        <translation>已将 {} 保留为文本，与它关联的列一致。</translation>
    </message>
    <message>
        <source>Skipped {} title row.</source>
        <translation>已跳过 {} 行标题。</translation>
    </message>
    <message>
        <source>Skipped {} title rows.</source>
        <translation>已跳过 {} 行标题。</translation>
    </message>
    <message>
        <source>Skipped {} repeated header row.</source>
        <translation>已跳过 {} 行重复的表头。</translation>
    </message>
    <message>
        <source>Skipped {} repeated header rows.</source>
        <translation>已跳过 {} 行重复的表头。</translation>
    </message>
    <message>
        <source>Skipped {} row of notes below the table.</source>
        <translation>已跳过表格下方的 {} 行注释。</translation>
    </message>
    <message>
        <source>Skipped {} rows of notes below the table.</source>
        <translation>已跳过表格下方的 {} 行注释。</translation>
    </message>
    <message>
        <source>Set aside {} total row (row {}), confirmed by adding up.</source>
        <translation>已排除 {} 行合计（第 {} 行），经求和核对无误。</translation>
    </message>
    <message>
        <source>Set aside {} total rows (rows {}), confirmed by adding up.</source>
        <translation>已排除 {} 行合计（行号：{}），经求和核对无误。</translation>
    </message>
    <message>
        <source>Took {} to mean no value in {}.</source>
        <translation>已将 {1} 中的 {0} 视为空值。</translation>
    </message>
    <message>
        <source>Merged spellings in {}, such as {}.</source>
        <translation>已合并 {} 中的不同写法，例如 {}。</translation>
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
        <translation>{} 像是密码或密钥，导入时已对模型隐藏。</translation>
    </message>
    <message>
        <source>Taken from {}.</source>
        <translation>取自 {}。</translation>
    </message>
    <message>
        <source>Recognised the text in the pictures of {}; it may have mistakes.</source>
        <translation>已识别 {} 图片中的文字，可能有误。</translation>
    </message>
    <message>
        <source>Texts that a spreadsheet would run as formulas now start with an apostrophe: {}.</source>
        <translation>有 {} 处文本会被当作公式执行，已在开头加上单引号。</translation>
    </message>
    <message>
        <source>A sheet holds 1,048,575 rows, so the rest are on further sheets.</source>
        <translation>每个工作表最多 1,048,575 行，其余的行在后续工作表中。</translation>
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
        <source>The first {:,} rows. An export has them all.</source>
        <translation>前 {:,} 行。导出的文件包含全部行。</translation>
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
        <source>Nothing has changed yet. Only Tallyroom&apos;s copy would, and you can undo it.</source>
        <translation>尚未做任何修改。只会修改 Tallyroom 的副本，且可以撤销。</translation>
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
    <message>
        <source>The first {:,} rows. An export has them all.</source>
        <translation>前 {:,} 行。导出的文件包含全部行。</translation>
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
    <name>_PinMenu</name>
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
