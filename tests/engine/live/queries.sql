-- Each line gives the same rows on a server as on a copy. One that begins with "here:" is finished in DuckDB, and one
-- that begins with servers' schemes is so only for those.
SELECT * FROM orders ORDER BY id
SELECT id, units / 2, units // 2, units % 3, -units // 2, price / units, 1 / 3, units * units * 1000000 FROM orders ORDER BY id
SELECT avg(units), avg(price), sum(price), sum(units), sum(weight), count(), count(note), count(DISTINCT note) FROM orders
SELECT stddev_samp(price), stddev_pop(units), var_samp(weight), var_pop(price), mean(units) FROM orders
SELECT id, round(price, 1), round(weight), round(price / 3, 2), floor(price), ceil(weight), abs(units), sign(units) FROM orders ORDER BY 1
SELECT id, price::INT, units::DOUBLE, units::VARCHAR, price::DECIMAL(10, 1), day::VARCHAR, sqrt(abs(units)), pow(units, 2), ln(id), log(id) FROM orders ORDER BY 1
SELECT id FROM orders WHERE note = 'gift' ORDER BY id
SELECT id FROM orders WHERE note IN ('gift', '礼物') OR note <> 'Gift ' ORDER BY id
SELECT note, count(*) FROM orders GROUP BY note ORDER BY note
SELECT note, count(*) AS n FROM orders GROUP BY ALL HAVING note <> 'gift' AND n > 0 ORDER BY ALL
SELECT DISTINCT note FROM orders ORDER BY note DESC
SELECT min(note), max(note), min(day), max(placed) FROM orders WHERE note < 'h'
SELECT id FROM orders WHERE note LIKE 'g%' ORDER BY id
SELECT id FROM orders WHERE note ILIKE 'G%' OR note ILIKE 'é%' ORDER BY id
SELECT id FROM orders WHERE note LIKE '%\%' OR contains(note, '%') OR note NOT LIKE '%_!%' AND starts_with(note, 'G') ORDER BY id
SELECT id, upper(note) = 'GIFT', length(note), trim(note), note || '-' || id, concat(note, 'x', units), replace(note, 'g', 'j') FROM orders ORDER BY id
SELECT id, substr(note, 2, 2), substr(note, 2), left(note, 1), strpos(note, 'G') FROM orders ORDER BY id
SELECT id, price FROM orders ORDER BY price, id LIMIT 4
SELECT id, price FROM orders ORDER BY price DESC, id LIMIT 4 OFFSET 1
SELECT id FROM orders ORDER BY price NULLS FIRST, id OFFSET 3
SELECT id FROM orders ORDER BY price DESC NULLS FIRST, id DESC
SELECT id, year(day), month(day), day(day), quarter(day), week(day), dayofweek(day), isodow(day), dayofyear(day), date_part('month', day), extract(YEAR FROM day) FROM orders ORDER BY id
SELECT id, date_trunc('year', day), date_trunc('quarter', day), date_trunc('month', day), date_trunc('week', day), date_trunc('day', day) FROM orders ORDER BY id
SELECT id, strftime(day, '%Y-%m'), strftime(day, '%Y年%m月'), strftime(day, '%d %b'), monthname(day), dayname(day), strftime(day, '%Y')::INT FROM orders ORDER BY id
SELECT id, day + INTERVAL 1 MONTH, day - INTERVAL '2 weeks', day + 3, day - DATE '2024-01-01', date_diff('month', DATE '2023-12-31', day), date_diff('day', day, DATE '2025-01-01') FROM orders ORDER BY id
SELECT id FROM orders WHERE day >= '2024-02-01' AND day < DATE '2024-03-31' + INTERVAL 1 MONTH ORDER BY id
SELECT id FROM orders WHERE day BETWEEN '2024-01-31' AND '2024-03-10' AND day < current_date AND placed < now() - INTERVAL 2 HOUR ORDER BY id
SELECT id, placed, placed::DATE, hour(placed), date_trunc('month', placed), strftime(placed, '%Y-%m-%d %H:%M') FROM orders ORDER BY id
SELECT id FROM orders WHERE placed >= '2024-03-10' AND placed < DATE '2024-07-01' ORDER BY id
SELECT id FROM orders WHERE placed > day ORDER BY id
SELECT year(day) AS y, sum(price) AS price FROM orders GROUP BY y HAVING year(day) > 2023 AND price > 0 ORDER BY sum(price) DESC
SELECT sum(price) FILTER (WHERE units > 2), count(*) FILTER (note IS NULL), count_if(units > 1), avg((units > 1)::INT), sum(units > 1) FROM orders
SELECT id, CASE WHEN units > 2 THEN 'many' ELSE note END, CASE note WHEN 'gift' THEN 1 END, if(units > 1, price, 0), coalesce(note, '?'), nullif(units, 0), price > 5 FROM orders ORDER BY id
SELECT id FROM orders WHERE note IS DISTINCT FROM 'gift' AND units = '3' AND NOT (price IS NULL) ORDER BY id
SELECT c."Full Name", sum(o.price) FROM orders o JOIN "Customers" c ON o.customer = c.id GROUP BY 1 ORDER BY 2 DESC, 1
SELECT c.id, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer = c.id AND o.units > 1 GROUP BY c.id ORDER BY c.id
SELECT * FROM orders JOIN customers USING (id) ORDER BY id
SELECT o.id, c.id FROM orders o, customers c WHERE o.note = c.city ORDER BY 2, 1
SELECT id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer = c.id) ORDER BY id
SELECT id FROM customers WHERE id IN (SELECT customer FROM orders ORDER BY price DESC, id LIMIT 2) ORDER BY id
SELECT id, (SELECT max(price) FROM orders o WHERE o.customer = c.id) AS top FROM customers c ORDER BY top, id
WITH big AS (SELECT * FROM orders WHERE price > 3), n(k) AS (SELECT count(*) FROM big) SELECT id, k FROM big, n ORDER BY id
SELECT note FROM orders UNION SELECT city FROM customers ORDER BY 1
SELECT note FROM orders EXCEPT SELECT city FROM customers ORDER BY note LIMIT 3
SELECT id FROM (SELECT id FROM orders ORDER BY price DESC, id) LIMIT 3
SELECT id, price FROM orders QUALIFY rank() OVER (ORDER BY price DESC) = 1 ORDER BY id
SELECT customer, count(*) AS n FROM orders GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) <= 2 ORDER BY n, 1
SELECT id, sum(price) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), lag(price) OVER (PARTITION BY note ORDER BY id), row_number() OVER (ORDER BY note, id) FROM orders ORDER BY id
SELECT note, sum(price) / sum(sum(price)) OVER () FROM orders GROUP BY note ORDER BY 1
SELECT 'it''s a \ test; -- /*! 1 */ %s {}' AS x, count(*) FROM orders /*!50000 , 2 */ WHERE note <> '\'
SELECT id FROM orders WHERE false
SELECT bool_and(units > 0), bool_or(units > 0), bool_and(isfinite(weight)) FROM orders
SELECT count(*), count(DISTINCT id) FROM (FROM (SELECT id FROM orders WHERE id > 2) USING SAMPLE reservoir(4 ROWS) REPEATABLE (1))
SELECT arg_max(note, weight), arg_min(day, price) FROM orders WHERE id <> 6
mysql trino: SELECT median(units), quantile_cont(weight, 0.25), quantile_cont(weight, [0.25, 0.5]), corr(price, units), regr_slope(price, units) FROM orders
mysql trino: SELECT q[1], q[2] - q[1] FROM (SELECT quantile_cont(weight, [0.25, 0.75]) AS q FROM orders)
mysql: SELECT o.id, c.id FROM orders o FULL JOIN customers c ON o.customer = c.id ORDER BY 1, 2
here: SELECT string_agg(note, ',' ORDER BY id), arg_max(id, weight) FROM orders WHERE units > 0 AND regexp_matches(note, '^[gG]')
here: SELECT list(n ORDER BY n) FROM (SELECT note, count(*) AS n FROM orders GROUP BY note)
here: WITH t AS (SELECT placed, price FROM orders) SELECT epoch(max(placed)), mode(price ORDER BY price) FROM t
here: SELECT COLUMNS('p.*') FROM orders ORDER BY id
here: SELECT c.id, list(o.id ORDER BY o.id) FROM customers c LEFT JOIN orders o ON o.customer = c.id WHERE o.note IS NULL GROUP BY 1 ORDER BY 1
here: SELECT id, TRY_CAST(note AS INT) FROM orders ORDER BY id
